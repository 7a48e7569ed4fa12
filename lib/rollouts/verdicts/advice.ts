import { greatest } from "d3-array";
import { formatAs, formatInterval, plural } from "@/lib/format";
import { asList, lowerFirst } from "@/lib/phrases";
import { gainLimit } from "@/lib/rollouts/criteria";
import { describeGroup } from "@/lib/rollouts/measurement/groups";
import type { Advice, HarmedGroup, RolloutResults } from "@/lib/rollouts/results";
import { hasEnded } from "@/lib/rollouts/rollout";
import { describeNeeded, OUT_OF_REACH_DAYS } from "@/lib/rollouts/verdicts/needed";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import {
  type GuardrailRow,
  guardrailRows,
  type OutcomeRow,
  outcomeRows,
} from "@/lib/rollouts/wording/outcomes";
import type { Estimate } from "@/lib/stats/estimate";
import { judgeInterval, judgeValue, type Verdict } from "@/lib/verdict";

type Results = Omit<RolloutResults, "advice">;

function describeHarm(
  { subject, changeFormat, change, judgement }: GuardrailRow,
  estimate: Estimate = change,
): string {
  const size = `${formatAs(changeFormat, estimate.value)} against control (${formatInterval(estimate.interval, changeFormat)})`;
  return `${subject} is ${size}, past its margin of ${formatAs(changeFormat, judgement.limit.value)}`;
}

export function describeHarmedGroup(group: HarmedGroup, results: Results): string {
  const row = guardrailRows(results).find(
    ({ name, cohort }) => name === group.outcome && cohort === group.cohort,
  )!;
  return `among players with ${describeGroup(group)} at assignment, ${describeHarm(row, group.estimate)}`;
}

function withinMargins(guardrails: GuardrailRow[]): string {
  const labels = [...new Set(guardrails.map(({ definition }) => lowerFirst(definition.label)))];
  return `${asList(labels)} ${labels.length > 1 ? "are within their margins" : "is within its margin"}`;
}

function whileUndecided(undecided: GuardrailRow[]): string {
  const leaning = undecided.find(
    ({ change, judgement }) => change.interval && judgeValue(change.value, judgement.limit) === "fail",
  );
  const unmeasured = undecided.find(({ change }) => !change.interval);
  if (unmeasured && !leaning) return `Too early to tell: ${unmeasured.subject} cannot be judged yet.`;

  const delay = ({ judgement }: GuardrailRow): number => judgement.needed?.days ?? Number.MAX_VALUE;
  const { subject, change, changeFormat, judgement } = leaning ?? greatest(undecided, delay)!;
  const { needed } = judgement;
  if (!needed) return `No verdict in sight: ${subject} sits right on its margin.`;
  const standing = leaning
    ? `${subject} leans past its margin, and`
    : `no harm is shown overall, but ${subject}`;
  const assumed = formatAs(changeFormat, change.value);
  return needed.days !== null && needed.days <= OUT_OF_REACH_DAYS
    ? `Wait about ${plural(needed.days, "more day")}: ${standing} needs about ${plural(needed.players, "more player")} if its change stays at ${assumed}.`
    : `Waiting alone won't settle it: ${standing} ${describeNeeded(needed, assumed)}.`;
}

const gainOf = ({ definition, change }: OutcomeRow): Verdict =>
  judgeInterval(change.interval, gainLimit(definition));

const GOAL_STANDINGS = { pass: "is met", fail: "is missed", undecided: "is undecided" };

/** Neither the goal nor an outcome without a margin holds up a ramp, but they should not go unsaid. */
function beyondGuardrails(results: Results): string {
  const rows = outcomeRows(results);
  const goals = rows
    .filter(({ name }) => name === results.criteria.goal)
    .map((row) => ` The goal, ${row.subject}, ${GOAL_STANDINGS[gainOf(row)]}.`);
  const losses = rows
    .filter((row) => row.role === "watched" && gainOf(row) === "fail")
    .map(({ subject }) => subject);
  return goals.join("") + (losses.length === 0 ? "" : ` But control does better on ${asList(losses)}.`);
}

function afterTheEnd({ rollout, withheld }: Results, guardrails: GuardrailRow[]): string {
  const ended = STATUS_LABELS[rollout.status];
  const harm = guardrails.find(({ judgement }) => judgement.verdict === "fail");
  if (withheld) return `${ended}, with no verdict: ${withheld}.`;
  if (harm) return `${ended}: ${describeHarm(harm)}.`;
  const isSafe = guardrails.length > 0 && guardrails.every(({ judgement }) => judgement.verdict === "pass");
  return isSafe ? `${ended}: ${withinMargins(guardrails)}.` : `${ended} before the results were settled.`;
}

export function adviceFor(results: Results): Advice {
  const { rollout, withheld, window, checks, harmed } = results;
  const guardrails = guardrailRows(results);
  if (rollout.status === "draft") return { action: "none", sentence: "Not started yet." };
  if (hasEnded(rollout)) return { action: "none", sentence: afterTheEnd(results, guardrails) };
  if (withheld) {
    const action = checks.some(({ id }) => id === "summaries") ? "wait" : "investigate";
    return { action, sentence: `No verdict while ${withheld}.` };
  }
  if (!window) return { action: "wait", sentence: "Nobody counts in the results yet." };
  if (guardrails.length === 0)
    return { action: "investigate", sentence: "No verdict: control is the only arm." };

  const harm = guardrails.find(({ judgement }) => judgement.verdict === "fail");
  if (harm) return { action: "roll_back", sentence: `Roll back: ${describeHarm(harm)}.` };
  if (harmed[0])
    return {
      action: "review_group",
      sentence: `One group is harmed, although the whole is not shown to be: ${describeHarmedGroup(harmed[0], results)}.`,
    };
  const undecided = guardrails.filter(({ judgement }) => judgement.verdict === "undecided");
  if (undecided.length > 0) return { action: "wait", sentence: whileUndecided(undecided) };
  return {
    action: "ramp",
    sentence: `Safe to ${rollout.percentage < 100 ? "ramp" : "conclude"}: ${withinMargins(guardrails)}.${beyondGuardrails(results)}`,
  };
}
