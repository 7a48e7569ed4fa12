import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { gaugeOf } from "@/lib/gates/gauge";
import type { Criterion } from "@/lib/gates/report";
import type { Interval } from "@/lib/stats/estimate";

const MARKS = { pass: "bg-good", fail: "bg-bad", undecided: "bg-ink" };

function stretch([from, to]: Interval): CSSProperties {
  return { left: `${from * 100}%`, width: `${(to - from) * 100}%` };
}

/** A value and its interval against the limit, with the passing side shaded. The row beside it says the same in words. */
export function Gauge({ criterion }: { criterion: Criterion }): ReactNode {
  const { value, interval, limits, passing } = gaugeOf(criterion);
  const mark = MARKS[criterion.verdict];
  return (
    <div aria-hidden className="relative flex h-5 items-center">
      <div className="h-3 w-full rounded-sm bg-subtle" />
      <div className="absolute h-3 bg-good/20" style={stretch(passing)} />
      {limits.map((limit) => (
        <div key={limit} className="absolute h-5 w-px bg-ink" style={{ left: `${limit * 100}%` }} />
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
