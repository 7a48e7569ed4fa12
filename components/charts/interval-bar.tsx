import type { ReactNode } from "react";
import type { Interval } from "@/lib/stats/estimate";

type Props = {
  domain: Interval;
  value: number | null;
  interval: Interval | null;
  limit?: number;
  color: string;
};

export function placeOn([low, high]: Interval, value: number): string {
  return `${((100 * (Math.min(high, Math.max(low, value)) - low)) / (high - low)).toFixed(2)}%`;
}

/** An estimate in a table's cell, on an axis that the column shares. An arrow stands for what lies beyond it. */
export function IntervalBar({ domain, value, interval, limit, color }: Props): ReactNode {
  const at = (position: number): string => placeOn(domain, position);
  const [low, high] = interval ?? [value ?? 0, value ?? 0];
  return (
    <svg aria-hidden="true" className="h-9 w-full min-w-44 overflow-visible" fill={color} fontSize={14}>
      <line x2="100%" y1="50%" y2="50%" stroke="var(--color-line)" />
      <line x1={at(0)} x2={at(0)} y2="100%" stroke="var(--color-line-strong)" />
      {interval && (
        <line
          x1={at(low)}
          x2={at(high)}
          y1="50%"
          y2="50%"
          stroke={color}
          strokeOpacity={0.45}
          strokeWidth={7}
        />
      )}
      {limit !== undefined && (
        <line x1={at(limit)} x2={at(limit)} y2="100%" stroke="var(--color-muted)" strokeDasharray="4 3" />
      )}
      {value !== null && value >= domain[0] && value <= domain[1] && <circle cx={at(value)} cy="50%" r={4} />}
      {low < domain[0] && <path d="M0 12v12l-8-6z" />}
      {high > domain[1] && (
        <svg aria-hidden="true" x="100%" className="overflow-visible">
          <path d="M0 12v12l8-6z" />
        </svg>
      )}
    </svg>
  );
}
