import { greatest } from "d3-array";
import { formatAs, formatInterval, plural } from "@/lib/format";
import {
  type Advice,
  GUARDRAILS,
  type Guardrail,
  type Judgement,
  type RolloutResults,
} from "@/lib/rollouts/results";
import { hasEnded } from "@/lib/rollouts/rollout";
import { describeNeeded, OUT_OF_REACH_DAYS } from "@/lib/rollouts/verdicts/needed";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import { changeFormat, OUTCOME_LABELS } from "@/lib/rollouts/wording/outcomes";

type Results = Omit<RolloutResults, "advice">;
type Watched = Judgement & { name: Guardrail; subject: string };

const UNGUARDED = ["retention_d1", "messages_per_day"] as const;
const WITHIN_MARGINS = "messages per session and day-7 retention are within their margins";

function guardrailsOf({ outcomes, treatments }: Results): Watched[] {
  return GUARDRAILS.flatMap((name) =>
    treatments.map((cohort) => {
      const label = OUTCOME_LABELS[name].label.toLowerCase();
      const subject = treatments.length > 1 ? `${label} in ${cohort}` : label;
      return { ...outcomes[name][cohort]!.judgement!, name, subject };
    }),
  );
}

function describeHarm({ name, subject, estimate, limit }: Watched): string {
  const format = changeFormat(name);
  const size = `${formatAs(format, estimate.value)} against control (${formatInterval(estimate.interval, format)})`;
  return `${subject} is ${size}, past its margin of ${formatAs(format, limit.value)}`;
}

function whileUndecided(undecided: Watched[]): string {
  const leaning = undecided.find(({ estimate, limit }) => estimate.interval && estimate.value < limit.value);
  const unmeasured = undecided.find(({ estimate }) => !estimate.interval);
  if (unmeasured && !leaning) return `Too early to tell: ${unmeasured.subject} cannot be judged yet.`;

  const delay = ({ needed }: Watched): number => needed?.days ?? Number.MAX_VALUE;
  const { name, subject, estimate, needed } = leaning ?? greatest(undecided, delay)!;
  if (!needed) return `No verdict in sight: ${subject} sits right on its margin.`;
  const standing = leaning
    ? `${subject} leans past its margin, at ${formatAs(changeFormat(name), estimate.value)}, and`
    : `no harm is shown, but ${subject}`;
  return needed.days !== null && needed.days <= OUT_OF_REACH_DAYS
    ? `Wait about ${plural(needed.days, "more day")}: ${standing} needs about ${plural(needed.players, "more player")}.`
    : `Waiting alone won't settle it: ${standing} ${describeNeeded(needed)}.`;
}

/** An outcome without a margin decides nothing, but a proven drop in one should not go unsaid. */
function otherLosses({ outcomes }: Results): string {
  const lower = UNGUARDED.filter((name) =>
    Object.values(outcomes[name]).some(({ interval }) => interval && interval[1] < 0),
  );
  const names = lower.map((name) => OUTCOME_LABELS[name].label.toLowerCase()).join(" and ");
  return lower.length === 0 ? "" : ` But control does better on ${names}.`;
}

function afterTheEnd({ rollout, withheld }: Results, guardrails: Watched[]): string {
  const ended = STATUS_LABELS[rollout.status];
  const harm = guardrails.find(({ verdict }) => verdict === "fail");
  if (withheld) return `${ended}, with no verdict: ${withheld}.`;
  if (harm) return `${ended}: ${describeHarm(harm)}.`;
  const isSafe = guardrails.length > 0 && guardrails.every(({ verdict }) => verdict === "pass");
  return isSafe ? `${ended}: ${WITHIN_MARGINS}.` : `${ended} before the results were settled.`;
}

export function adviceFor(results: Results): Advice {
  const { rollout, withheld, window, checks } = results;
  const guardrails = guardrailsOf(results);
  if (rollout.status === "draft") return { action: "none", sentence: "Not started yet." };
  if (hasEnded(rollout)) return { action: "none", sentence: afterTheEnd(results, guardrails) };
  if (withheld) {
    const action = checks.some(({ id }) => id === "summaries") ? "wait" : "investigate";
    return { action, sentence: `No verdict while ${withheld}.` };
  }
  if (!window) return { action: "wait", sentence: "Nobody counts in the results yet." };
  if (guardrails.length === 0)
    return { action: "investigate", sentence: "No verdict: control is the only arm." };

  const harm = guardrails.find(({ verdict }) => verdict === "fail");
  if (harm) return { action: "roll_back", sentence: `Roll back: ${describeHarm(harm)}.` };
  const undecided = guardrails.filter(({ verdict }) => verdict === "undecided");
  if (undecided.length > 0) return { action: "wait", sentence: whileUndecided(undecided) };
  return {
    action: "ramp",
    sentence: `Safe to ${rollout.percentage < 100 ? "ramp" : "conclude"}: ${WITHIN_MARGINS}.${otherLosses(results)}`,
  };
}
