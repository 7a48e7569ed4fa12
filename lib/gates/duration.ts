import { plural } from "@/lib/format";
import type { Criterion, Duration, GateReport, GateScope } from "@/lib/gates/report";
import { DAY_MS } from "@/lib/time/units";

export function durationOf(days: number, required: number, coverage: GateScope | null): Duration {
  const isRange = coverage !== null && coverage.cohorts === null;
  const rangeTooShort = isRange && Math.round((coverage.end - coverage.start) / DAY_MS) < required;
  return { days, required, met: days >= required, rangeTooShort };
}

export function daysNeeded({ days, required, rangeTooShort }: Duration): string {
  return rangeTooShort
    ? `a range of ${plural(required, "day")} or more`
    : `${plural(required - days, "more day")} of data`;
}

/** The criteria as they are listed: the measured ones, the minimum duration, then the entered ones. */
export function withDuration({ criteria, duration }: Pick<GateReport, "criteria" | "duration">): Criterion[] {
  const { days, required, met } = duration;
  const row: Criterion = {
    id: "duration",
    label: "Days with data",
    kind: "measured",
    format: "count",
    value: days,
    interval: null,
    limits: [{ side: "atLeast", value: required }],
    verdict: met ? "pass" : "undecided",
    needed: met ? null : `Needs ${daysNeeded(duration)}. A day counts once it has ended.`,
  };
  const ofKind = (kind: Criterion["kind"]): Criterion[] =>
    criteria.filter((criterion) => criterion.kind === kind);
  return [...ofKind("measured"), row, ...ofKind("entered")];
}
