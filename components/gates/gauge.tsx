import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { type FormatName, formatTick } from "@/lib/format";
import { gaugeOf } from "@/lib/gates/gauge";
import type { Criterion } from "@/lib/gates/report";
import type { Interval } from "@/lib/stats/estimate";

const MARKS = { pass: "bg-good", fail: "bg-bad", undecided: "bg-ink" };

function stretch([from, to]: Interval): CSSProperties {
  return { left: `${from * 100}%`, width: `${(to - from) * 100}%` };
}

function Tick({ at, label, className }: { at: number; label: string; className: string }): ReactNode {
  return (
    <div className={clsx("absolute h-5 w-px", className)} style={{ left: `${at * 100}%` }}>
      <span className="absolute top-full -translate-x-1/2 whitespace-nowrap text-[0.625rem] text-muted leading-3">
        {label}
      </span>
    </div>
  );
}

/** A value and its interval against the limit, with the passing side shaded. The row beside it says the same in words. */
export function Gauge({ criterion, format }: { criterion: Criterion; format: FormatName }): ReactNode {
  const { value, interval, limits, zero, passing } = gaugeOf(criterion);
  const mark = MARKS[criterion.verdict];
  return (
    <div aria-hidden className="relative mb-3 flex h-5 items-center">
      <div className="h-3 w-full rounded-sm bg-subtle" />
      <div className="absolute h-3 bg-good/20" style={stretch(passing)} />
      {zero !== null && <Tick at={zero} label="0" className="bg-line-strong" />}
      {criterion.limits.map((limit, index) => (
        <Tick
          key={limit.side}
          at={limits[index] ?? 0}
          label={formatTick(format, limit.value)}
          className="bg-ink"
        />
      ))}
      {interval && <div className={clsx("absolute h-0.75 rounded-full", mark)} style={stretch(interval)} />}
      {value !== null && (
        <div
          className={clsx("absolute size-2.5 -translate-x-1/2 rounded-full", mark)}
          style={{ left: `${value * 100}%` }}
        />
      )}
    </div>
  );
}
