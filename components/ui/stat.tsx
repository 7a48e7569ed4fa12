import clsx from "clsx";
import type { ReactNode } from "react";
import { contains } from "@/components/charts/axes";
import { Definition } from "@/components/ui/definition";
import { Link } from "@/components/ui/link";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { type FormatName, formatAs, formatChangeBetween, formatInterval, NO_CHANGE } from "@/lib/format";
import type { Estimate } from "@/lib/stats/estimate";
import type { Verdict } from "@/lib/verdict";

type Props = {
  label: string;
  value: Estimate | number | null;
  format: FormatName;
  /** Why a plain value is absent. An estimate carries its own reason. */
  reason?: string;
  /** The same figure in the previous period. */
  previous?: number | null;
  better?: "lower" | "higher";
  note?: ReactNode;
  definition?: ReactNode;
  href?: string;
  verdict?: Verdict;
  children?: ReactNode;
};

function Change({
  now,
  previous,
  format,
  better,
}: Pick<Props, "format" | "better"> & { now: number; previous: number | null }): ReactNode {
  if (previous === null) return <p>Nothing in the previous period</p>;
  const change = formatChangeBetween(format, previous, now);
  const improved = now < previous === (better === "lower");
  const judged = better && change !== NO_CHANGE;
  return (
    <p>
      <span className={clsx("font-medium", judged && (improved ? "text-good" : "text-bad"))}>
        {change}
        {judged && (improved ? " (better)" : " (worse)")}
      </span>{" "}
      from {formatAs(format, previous)}
    </p>
  );
}

export function Stat({
  label,
  value,
  format,
  reason,
  previous,
  better,
  note,
  definition,
  href,
  verdict,
  children,
}: Props): ReactNode {
  const figure = value !== null && typeof value === "object" ? value : { value, interval: null, reason };
  // A previous value inside the 95% interval is neither better nor worse.
  const isNoise = figure.interval && typeof previous === "number" && contains(figure.interval, previous);
  const text = formatAs(format, figure.value);
  return (
    <div
      data-stat={label}
      className="flex min-w-0 grow basis-36 flex-col gap-0.5 border-r border-b px-4 py-3"
    >
      <div className="flex items-center gap-0.5 text-muted">
        {label}
        {definition && <Definition term={label}>{definition}</Definition>}
      </div>
      <div className="flex flex-wrap items-center gap-x-2 font-semibold text-2xl normal-nums tracking-tight">
        {href && figure.value !== null ? (
          <Link href={href} className="hover:text-accent">
            {text}
          </Link>
        ) : (
          <span>{text}</span>
        )}
        {verdict && <VerdictBadge verdict={verdict} />}
      </div>
      <div className="flex flex-col gap-0.5 text-muted text-xs normal-nums">
        {figure.interval && <p>95% interval {formatInterval(figure.interval, format)}</p>}
        {figure.reason && (
          <p className="first-letter:uppercase">
            {figure.value === null ? figure.reason : `No interval: ${figure.reason}`}
          </p>
        )}
        {note && <p>{note}</p>}
        {previous !== undefined && figure.value !== null && (
          <Change now={figure.value} {...{ previous, format }} better={isNoise ? undefined : better} />
        )}
      </div>
      {children && <div className="mt-auto pt-2">{children}</div>}
    </div>
  );
}

export function StatRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="card overflow-hidden">
      <div className="-mr-px -mb-px flex flex-wrap">{children}</div>
    </div>
  );
}
