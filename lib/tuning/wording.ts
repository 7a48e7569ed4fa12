import { formatAs, formatChange, formatCount, formatNumber, NO_CHANGE, plural } from "@/lib/format";
import { CHAPTERS, STATE_METRICS } from "@/lib/game";
import { experienceWords } from "@/lib/labels";
import { asList, lowerFirst } from "@/lib/phrases";
import { describeFilters } from "@/lib/query/conditions";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { formatPeriod } from "@/lib/time/format";
import type { Comparison } from "@/lib/tuning/comparison";
import { COMPARED, type ComparedRow, type FitReport, type ScenarioReport } from "@/lib/tuning/report";
import { type Adjustment, isReweighted, type Scenario, weightsOf } from "@/lib/tuning/scenario";

const points = (amount: number): string =>
  `${Math.abs(amount)} ${Math.abs(amount) === 1 ? "point" : "points"}`;

function describeAdjustment({ metric, chapter, experience, scale = 1, offset = 0 }: Adjustment): string[] {
  if (scale === 1 && offset === 0) return [];
  const subject = metric ?? "every metric";
  const where =
    [chapter && `in chapter ${chapter}`, experience && experienceWords(experience)]
      .filter(Boolean)
      .join(", ") || "throughout";
  if (scale === 1) return [`${offset > 0 ? "Raise" : "Lower"} ${subject} by ${points(offset)} ${where}.`];
  const moved = offset === 0 ? "" : ` and ${offset > 0 ? "add" : "subtract"} ${points(offset)}`;
  return [`Multiply ${subject} by ${scale}${moved} ${where}.`];
}

function describeMargins({ margins = {} }: Scenario): string[] {
  return [...new Set(Object.values(margins))].filter(Boolean).map((margin) => {
    const chapters = CHAPTERS.filter((chapter) => margins[chapter] === margin).map(String);
    const where =
      chapters.length === CHAPTERS.length
        ? "every chapter"
        : `${chapters.length > 1 ? "chapters" : "chapter"} ${asList(chapters)}`;
    return `${margin > 0 ? "Raise" : "Lower"} the boss threshold by ${points(margin)} in ${where}.`;
  });
}

/** A line for each change, in the order in which they apply. It is empty for a scenario that changes nothing. */
export function describeScenario(scenario: Scenario): string[] {
  const [weights, { adjustments = [], confirmMessages = 1 }] = [weightsOf(scenario), scenario];
  const terms = STATE_METRICS.map((metric) => `${weights[metric]} × ${metric}`);
  return [
    ...adjustments.flatMap(describeAdjustment),
    ...(isReweighted(scenario) ? [`Make the composite ${terms.join(" + ")}.`] : []),
    ...describeMargins(scenario),
    ...(confirmMessages > 1
      ? [`Start a boss only after ${confirmMessages} messages in a row reach its threshold.`]
      : []),
  ];
}

/** Such as "takes the average gap from 3.10 to 2.40, …". */
function effectWords({ before, after }: Comparison): string {
  return `takes ${asList([
    `the average gap from ${formatNumber(before.mae)} to ${formatNumber(after.mae)} points`,
    `premature thresholds from ${formatCount(before.premature)} to ${formatCount(after.premature)}`,
    `missed ones from ${formatCount(before.missed)} to ${formatCount(after.missed)}`,
  ])}`;
}

function gateWords(criteria: ComparedRow[], isChanged: boolean): string {
  const named = (verdict: string): string =>
    asList(
      criteria
        .filter(({ gate }) => gate?.[isChanged ? "after" : "before"] === verdict)
        .map(({ id }) => lowerFirst(COMPARED[id].label).replace(/ \(.*/, "")),
    );
  if (!criteria.some(({ gate }) => gate)) return "Gate 1 has no verdict until the log is summarised.";
  if (named("fail")) return `Gate 1 ${isChanged ? "would fail" : "fails"} on ${named("fail")}.`;
  if (named("undecided"))
    return `Gate 1 ${isChanged ? "would be" : "is"} undecided on ${named("undecided")}.`;
  return `Gate 1's measured criteria ${isChanged ? "would all" : "all"} pass.`;
}

const NOTHING_TO_RESCORE = "No message in this view has the scores that rescoring needs.";

export function scenarioAnswer(comparison: Comparison, criteria: ComparedRow[], summary: string[]): string {
  if (comparison.pairs === 0) return NOTHING_TO_RESCORE;
  return summary.length === 0
    ? `${gateWords(criteria, false)} Try a change to the Bayesian scorer on ${plural(comparison.pairs, "logged message")}.`
    : `This scenario ${effectWords(comparison)}. ${gateWords(criteria, true)}`;
}

export function fitAnswer({ maxMissed, summary, heldOut }: Omit<FitReport, "answer">): string {
  if (heldOut.pairs === 0) return NOTHING_TO_RESCORE;
  if (heldOut.players < MIN_PLAYERS)
    return `A fit needs ${MIN_PLAYERS} players, and this view has ${heldOut.players}.`;
  const cap = `the cap of ${formatCount(maxMissed)} missed`;
  if (summary.length === 0) {
    const aim = maxMissed === null ? "narrows the gap" : `lowers premature thresholds within ${cap}`;
    return `No scenario was found that clearly ${aim} on held-out players.${maxMissed === null ? "" : " A higher cap leaves more room."}`;
  }
  const over = maxMissed !== null && heldOut.after.missed > maxMissed ? ` That is over ${cap}.` : "";
  return `On held-out players, the fitted scenario ${effectWords(heldOut)}.${over}`;
}

/** Such as "−0.42 (−0.51 to −0.33)". */
export function changeText({ id, change: { value, interval, reason } }: ComparedRow): string {
  const { format } = COMPARED[id];
  if (value === null) return `None: ${reason}`;
  const size = formatChange(format, value);
  const ends = interval?.map((end) => formatAs(format, end));
  return !ends || (size === NO_CHANGE && ends[0] === ends[1]) ? size : `${size} (${ends.join(" to ")})`;
}

export function excludedText(excluded: number): string {
  return excluded > 0
    ? `Left out of both: ${plural(excluded, "message")} without a composite or a Bayesian metric.`
    : "";
}

/** What to change and what that should do, as plain text for a ticket. */
export function handOverText({
  summary,
  criteria,
  pairs,
  players,
  period,
  filters,
  status,
}: ScenarioReport): string {
  const view = [formatPeriod(period), ...describeFilters(filters)].join(", ");
  return [
    "Change the Bayesian scorer, in this order. Keep each adjusted metric within 0 to 100.",
    ...summary.map((line, index) => `${index + 1}. ${line}`),
    "",
    `On ${plural(pairs, "message")} from ${plural(players, status.simulated ? "simulated player" : "player")} (${view}):`,
    ...criteria
      .filter(({ id }) => id !== "p99")
      .map(({ id, before, after }) => {
        const { label, format } = COMPARED[id];
        return `- ${label}: ${formatAs(format, before)} → ${formatAs(format, after)}`;
      }),
  ].join("\n");
}
