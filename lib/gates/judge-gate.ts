import { plural } from "@/lib/format";
import { type Entries, enteredCriteria } from "@/lib/gates/entered-criteria";
import { limitsOfGate } from "@/lib/gates/gate-limits";
import { GATE_NAMES, type Gate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import type { Criterion, Duration, GateReport, Measurement } from "@/lib/gates/report";
import { criterionName, limitText, valueText } from "@/lib/gates/wording";
import type { Status } from "@/lib/summaries/status";
import { combineVerdicts } from "@/lib/verdict";

/** What a verdict rests on besides the measurement. */
export type GateInputs = { entries: Entries; limits: Limits; status: Status };

const STILL_SUMMARISING = "The log is still being summarised, so the figures are incomplete.";

const list = new Intl.ListFormat("en-GB");

function failures([first, ...others]: Criterion[]): string {
  const name = criterionName(first!).replace(/^./, (letter) => letter.toLowerCase());
  const cause =
    first!.format === "yesNo"
      ? `“${first!.label}” was answered no`
      : `${name}: ${valueText(first!)}, where the limit is ${limitText(first!)}`;
  return others.length === 0
    ? cause
    : `${cause}; ${plural(others.length, "more criterion fails", "more criteria fail")}`;
}

function outstanding(criteria: Criterion[], { days, required, met }: Duration): string {
  const open = (kind: Criterion["kind"]): number =>
    criteria.filter((criterion) => criterion.kind === kind && criterion.verdict === "undecided").length;
  const needs = [
    !met && `${plural(required - days, "more day")} of data`,
    open("measured") > 0 &&
      `more evidence on ${plural(open("measured"), "measured criterion", "measured criteria")}`,
    open("entered") > 0 && `${plural(open("entered"), "answer")} from a person`,
  ];
  return list.format(needs.filter((need) => need !== false));
}

function answerOf({
  gate,
  verdict,
  criteria,
  duration,
  coverage,
  status,
}: Omit<GateReport, "answer">): string {
  if (status.backfill) return `Gate ${gate} has no verdict until the log is summarised.`;
  if (verdict === "pass")
    return `Gate ${gate} passes: every criterion is met, on ${plural(duration.days, "day")} of data.`;
  if (verdict === "fail")
    return `Gate ${gate} fails on ${failures(criteria.filter((criterion) => criterion.verdict === "fail"))}.`;
  if (!coverage) return `Gate ${gate} is undecided: phase ${gate} has not been rolled out to anyone.`;
  return `Gate ${gate} is undecided: it needs ${outstanding(criteria, duration)}.`;
}

/** The only place where a gate gets its verdict. */
export function judgeGate(
  gate: Gate,
  { days, criteria: measured, ...measurement }: Measurement,
  { entries, limits, status }: GateInputs,
): GateReport {
  const withhold = (criterion: Criterion): Criterion => ({
    ...criterion,
    verdict: "undecided",
    needed: STILL_SUMMARISING,
  });
  const criteria = [
    ...(status.backfill ? measured.map(withhold) : measured),
    ...enteredCriteria(gate, entries, limits),
  ];
  const required = limits[`gate${gate}Days`];
  const duration = { days, required, met: days >= required };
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
  return { answer: answerOf(report), ...report };
}
