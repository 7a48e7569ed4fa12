"use client";

import type { ReactNode } from "react";
import { OptionalLink } from "@/components/ui/link";
import { usePanelData } from "@/components/ui/panel-data";
import { TONE_COLORS } from "@/lib/colors";
import { formatCount, formatInterval, formatShare } from "@/lib/format";
import { humanize } from "@/lib/labels";
import type { Interval } from "@/lib/stats/estimate";

type ShareRow = {
  label: string;
  share: number | null;
  count?: number;
  color?: string;
  href?: string;
  /** The share aimed for, drawn as a tick. */
  target?: number;
  interval?: Interval | null;
};

type Props = {
  label: string;
  rows: ShareRow[];
  countLabel?: string;
  targetLabel?: string;
  /** Stands for a long `targetLabel` in the rows. */
  tickLabel?: string;
};

function Row({
  row,
  widest,
  targetLabel,
}: {
  row: ShareRow;
  widest: number;
  targetLabel: string;
}): ReactNode {
  const { share, count, target, interval, color = TONE_COLORS.accent } = row;
  const place = (value: number): string => `${((100 * value) / widest).toFixed(2)}%`;
  const notes = [
    count !== undefined && formatCount(count),
    interval && formatInterval(interval, "share"),
    target !== undefined && `${targetLabel} ${formatShare(target)}`,
  ];
  return (
    <li className="col-span-full grid grid-cols-subgrid items-center">
      <span>
        <OptionalLink href={row.href}>{row.label}</OptionalLink>
      </span>
      <svg aria-hidden="true" className="h-4 w-full overflow-visible">
        {share ? (
          <rect y={3} width={place(Math.max(share, widest / 100))} height={10} rx={2} fill={color} />
        ) : null}
        {interval && (
          <line x1={place(interval[0])} x2={place(interval[1])} y1={8} y2={8} stroke="var(--color-ink)" />
        )}
        {target !== undefined && (
          <line x1={place(target)} x2={place(target)} y2={16} stroke="var(--color-ink)" strokeWidth={1.5} />
        )}
      </svg>
      <span className="text-right font-medium">{formatShare(share)}</span>
      <span className="text-right text-muted text-xs">{notes.filter(Boolean).join(" · ")}</span>
    </li>
  );
}

export function ShareBars({
  label,
  rows,
  countLabel = "Count",
  targetLabel = "target",
  tickLabel = targetLabel,
}: Props): ReactNode {
  usePanelData({
    label,
    kind: "figure",
    rows: () => [
      ["Group", "Share", countLabel, "Low", "High", humanize(targetLabel)],
      ...rows.map((row) => [
        row.label,
        row.share,
        row.count,
        row.interval?.[0],
        row.interval?.[1],
        row.target,
      ]),
    ],
  });
  const widest =
    Math.max(
      ...rows.flatMap(({ share, target, interval }) => [share ?? 0, target ?? 0, interval?.[1] ?? 0]),
    ) || 1;
  return (
    <ul
      aria-label={label}
      className="grid grid-cols-[fit-content(40%)_minmax(3rem,1fr)_auto_auto] gap-x-3 gap-y-2"
    >
      {rows.map((row) => (
        <Row key={row.label} {...{ row, widest }} targetLabel={tickLabel} />
      ))}
    </ul>
  );
}
