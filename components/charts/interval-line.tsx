import type { ReactNode } from "react";
import type { IntervalRow } from "@/components/charts/interval-plot";
import { OptionalLink } from "@/components/ui/link";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { TONE_COLORS } from "@/lib/colors";
import { type FormatName, formatAs, formatInterval } from "@/lib/format";

type RowProps = { row: IntervalRow; format: FormatName; zero: boolean; place: (value: number) => string };

export const ROW = "col-span-full grid grid-cols-subgrid items-center";
export const TRACK = "col-span-full w-full overflow-visible @md:col-span-1 @md:col-start-2 @md:row-start-1";

export function IntervalLine({ row, format, zero, place }: RowProps): ReactNode {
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
        {value !== null && Math.abs(Number.parseFloat(place(value)) - 50) <= 50 && (
          <circle cx={place(value)} cy="50%" r={4} fill={color} />
        )}
      </svg>
    </li>
  );
}
