import { plural } from "@/lib/format";
import type { Criterion, GateReport } from "@/lib/gates/report";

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
    needed: met ? null : `Needs ${plural(required - days, "more day")}. A day counts once it has ended.`,
  };
  const ofKind = (kind: Criterion["kind"]): Criterion[] =>
    criteria.filter((criterion) => criterion.kind === kind);
  return [...ofKind("measured"), row, ...ofKind("entered")];
}
