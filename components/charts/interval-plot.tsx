"use client";

import type { ReactNode } from "react";
import { exactAxis, spanOf } from "@/components/charts/axes";
import { IntervalLine, ROW, TRACK } from "@/components/charts/interval-line";
import type { ChartProps, Guide } from "@/components/charts/types";
import { usePanelData } from "@/components/ui/panel-data";
import type { Estimate, Interval } from "@/lib/stats/estimate";
import type { Verdict } from "@/lib/verdict";

export type IntervalRow = {
  label: string;
  estimate: Estimate;
  color?: string;
  href?: string;
  /** A limit for this row alone. */
  limit?: number;
  verdict?: Verdict;
  note?: string;
};

type Props = Omit<ChartProps, "height"> & {
  rows: IntervalRow[];
  limit?: Guide;
  zero?: boolean;
  axisLabel?: string;
  /** Fixes the axis, so that plots side by side can be compared. */
  domain?: Interval;
};

/** Estimates and their intervals on one shared axis. */
export function IntervalPlot({
  label,
  format,
  rows: given,
  limit,
  zero = true,
  axisLabel,
  domain,
}: Props): ReactNode {
  const rows = given.map((row) => ({ ...row, limit: row.limit ?? limit?.value }));
  usePanelData({
    label,
    kind: "figure",
    rows: () => [
      ["Figure", "Value", "Low", "High", "Limit", "Verdict", "Note"],
      ...rows.map(({ estimate: { value, interval, reason }, ...row }) => [
        row.label,
        value,
        interval?.[0],
        interval?.[1],
        row.limit,
        row.verdict,
        reason ?? row.note,
      ]),
    ],
  });
  const values = rows.flatMap(({ estimate, limit }) => [estimate.value, ...(estimate.interval ?? []), limit]);
  const [low, high] = domain ?? spanOf(zero ? [0, ...values] : values);
  const margin = (high - low) / (domain ? 50 : 12);
  const axis = exactAxis([low - margin, high + margin], format, 4);
  const place = (value: number): string =>
    `${((100 * (value - low + margin)) / (high - low + 2 * margin)).toFixed(2)}%`;

  return (
    <div className="@container">
      <ul
        aria-label={label}
        className="grid grid-cols-[1fr_auto] gap-x-5 @md:grid-cols-[fit-content(35%)_1fr_auto]"
      >
        {rows.map((row) => (
          <IntervalLine key={row.label} {...{ row, format, zero, place }} />
        ))}
        <li aria-hidden="true" className={ROW}>
          <svg
            aria-hidden="true"
            className={`${TRACK} h-5`}
            fontSize={11}
            textAnchor="middle"
            fill="var(--color-muted)"
          >
            {axis.ticks.map((tick) => (
              <text key={tick} x={place(tick)} y={15}>
                {axis.tickLabel(tick)}
              </text>
            ))}
          </svg>
        </li>
      </ul>
      <p className="text-center text-muted text-xs">
        {[axisLabel, limit && `Dashed line: ${limit.label.toLowerCase()}`].filter(Boolean).join(". ")}
      </p>
    </div>
  );
}
