"use client";

import type { ReactNode } from "react";
import { exactAxis, spanOf } from "@/components/charts/axes";
import type { ChartProps, Guide } from "@/components/charts/types";
import { OptionalLink } from "@/components/ui/link";
import { usePanelData } from "@/components/ui/panel-data";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { TONE_COLORS } from "@/lib/colors";
import { type FormatName, formatAs, formatInterval } from "@/lib/format";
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

type RowProps = { row: IntervalRow; format: FormatName; zero: boolean; place: (value: number) => string };

const ROW = "col-span-full grid grid-cols-subgrid items-center";
const TRACK = "col-span-full w-full overflow-visible @md:col-span-1 @md:col-start-2 @md:row-start-1";

function Row({ row, format, zero, place }: RowProps): ReactNode {
  const {
    estimate: { value, interval, reason },
    color = TONE_COLORS.accent,
    limit,
  } = row;
  return (
    <li className={ROW}>
      <div className="wrap-anywhere">
        <OptionalLink href={row.href}>{row.label}</OptionalLink>
        {row.note && <p className="text-muted text-xs">{row.note}</p>}
      </div>
      <div className="flex items-center justify-end gap-2 py-1 text-right @md:col-start-3">
        <div>
          <p className="font-medium">{formatAs(format, value)}</p>
          <p className="max-w-40 text-muted text-xs">
            {interval ? formatInterval(interval, format) : reason}
          </p>
        </div>
        {row.verdict && <VerdictBadge verdict={row.verdict} />}
      </div>
      <svg aria-hidden="true" className={`${TRACK} h-5 @md:min-h-full`}>
        <line x2="100%" y1="50%" y2="50%" stroke="var(--color-line)" />
        {zero && <line x1={place(0)} x2={place(0)} y2="100%" stroke="var(--color-line-strong)" />}
        {limit !== undefined && (
          <line
            x1={place(limit)}
            x2={place(limit)}
            y2="100%"
            stroke="var(--color-muted)"
            strokeDasharray="4 3"
          />
        )}
        {interval && (
          <line
            x1={place(interval[0])}
            x2={place(interval[1])}
            y1="50%"
            y2="50%"
            stroke={color}
            strokeOpacity={0.4}
            strokeWidth={6}
            strokeLinecap="round"
          />
        )}
        {value !== null && <circle cx={place(value)} cy="50%" r={4} fill={color} />}
      </svg>
    </li>
  );
}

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
          <Row key={row.label} {...{ row, format, zero, place }} />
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
        {[axisLabel, limit && `Dashed line: ${limit.label}`].filter(Boolean).join(". ")}
      </p>
    </div>
  );
}
