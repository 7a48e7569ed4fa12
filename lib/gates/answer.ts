import { plural } from "@/lib/format";
import { daysNeeded } from "@/lib/gates/duration";
import type { Criterion, Duration, GateReport } from "@/lib/gates/report";
import { limitText, valueText } from "@/lib/gates/wording";
import { asList, lowerFirst } from "@/lib/phrases";

const FAILURES_NAMED = 2;

function failure(criterion: Criterion): string {
  if (criterion.format === "yesNo") return `“${criterion.label}” (answered no)`;
  const arm = criterion.cohort === undefined ? "" : ` in ${criterion.cohort}`;
  return `${lowerFirst(criterion.label)} (${valueText(criterion)}${arm}, must be ${limitText(criterion)})`;
}

function failures(criteria: Criterion[]): string {
  const failed = criteria.filter(({ verdict }) => verdict === "fail");
  const unnamed = failed.length - FAILURES_NAMED;
  const named = failed.slice(0, FAILURES_NAMED).map(failure);
  return asList(unnamed > 0 ? [...named, `${unnamed} more`] : named);
}

/** An undecided criterion that a signal feeds waits for more values instead. */
export function awaitsPerson({ kind, source }: Pick<Criterion, "kind" | "source">): boolean {
  return kind === "entered" && source !== "signal";
}

function outstanding(criteria: Criterion[], duration: Duration): string {
  const open = criteria.filter(({ verdict }) => verdict === "undecided");
  const entered = open.filter(awaitsPerson).length;
  const measured = open.length - entered;
  const needs = [
    !duration.met && daysNeeded(duration),
    measured > 0 && `more evidence on ${plural(measured, "measured criterion", "measured criteria")}`,
    entered > 0 && `${plural(entered, "answer")} from a person`,
  ];
  return asList(needs.filter((need) => need !== false));
}

export function gateAnswer({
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
  if (verdict === "fail") return `Gate ${gate} fails on ${failures(criteria)}.`;
  if (!coverage) return `Gate ${gate} is undecided: phase ${gate} has not been rolled out to anyone.`;
  return `Gate ${gate} is undecided: it needs ${outstanding(criteria, duration)}.`;
}

/** Where the four gates stand: the first that has not passed, and any later one that fails. */
export function progressAnswer(reports: GateReport[]): string {
  const [next, ...later] = reports.filter(({ verdict }) => verdict !== "pass");
  if (!next) return "All four gates pass.";
  const passed = next.gate === 1 ? "" : `Every gate before gate ${next.gate} passes. `;
  const failing = later.filter(({ verdict }) => verdict === "fail").map(({ gate }) => ` Gate ${gate} fails.`);
  return passed + next.answer + failing.join("");
}
