import { gateAnswer } from "@/lib/gates/answer";
import { durationOf } from "@/lib/gates/duration";
import { type Entries, enteredCriteria } from "@/lib/gates/entered-criteria";
import type { Feeds } from "@/lib/gates/feed";
import { limitsOfGate } from "@/lib/gates/gate-limits";
import { GATE_NAMES, type Gate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import type { Criterion, GateReport, Measurement } from "@/lib/gates/report";
import type { Status } from "@/lib/summaries/status";
import { combineVerdicts } from "@/lib/verdict";

/** What a verdict rests on besides the measurement. */
export type GateInputs = { entries: Entries; limits: Limits; status: Status };

const STILL_SUMMARISING = "The log is still being summarised, so the figures are incomplete.";

/** The only place where a gate gets its verdict. */
export function judgeGate(
  gate: Gate,
  { days, criteria: measured, ...measurement }: Measurement,
  { entries, limits, status }: GateInputs,
  feeds: Feeds = {},
): GateReport {
  const withhold = (criterion: Criterion): Criterion => ({
    ...criterion,
    verdict: "undecided",
    needed: STILL_SUMMARISING,
  });
  const criteria = [
    ...(status.backfill ? measured.map(withhold) : measured),
    ...enteredCriteria(gate, entries, feeds, limits),
  ];
  const duration = durationOf(days, limits[`gate${gate}Days`], measurement.coverage);
  const verdicts = criteria.map(({ verdict }) => verdict);
  const verdict = status.backfill
    ? "undecided"
    : combineVerdicts([...verdicts, duration.met ? "pass" : "undecided"]);
  const report = {
    gate,
    name: GATE_NAMES[gate],
    verdict,
    criteria,
    duration,
    ...measurement,
    limits: limitsOfGate(gate, limits),
    status,
  };
  return { answer: gateAnswer(report), ...report };
}
