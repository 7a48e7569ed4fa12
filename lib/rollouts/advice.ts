import { formatAs, formatInterval, plural } from "@/lib/format";
import { changeFormat } from "@/lib/rollouts/change";
import { OUTCOME_LABELS, STATUS_LABELS } from "@/lib/rollouts/labels";
import {
  type Advice,
  GUARDRAILS,
  type Guardrail,
  type Judgement,
  type RolloutResults,
} from "@/lib/rollouts/results";
import { hasEnded } from "@/lib/rollouts/rollout";

type Results = Omit<RolloutResults, "advice">;
type Watched = Judgement & { name: Guardrail; subject: string };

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
  const unmeasured = undecided.find(({ estimate }) => !estimate.interval);
  if (unmeasured) return `Too early to tell: ${unmeasured.subject} cannot be judged yet.`;
  const delay = ({ needed }: Watched): number => needed?.days ?? Number.MAX_VALUE;
  const slowest = undecided.reduce((a, b) => (delay(b) > delay(a) ? b : a));
  if (!slowest.needed) return `No verdict in sight: ${slowest.subject} sits right on its margin.`;
  const players = plural(slowest.needed.players, "more player");
  return slowest.needed.days === null
    ? `No harm shown, but waiting is unlikely to settle it: ${slowest.subject} needs about ${players}, and hardly any are enrolling.`
    : `Wait about ${plural(slowest.needed.days, "more day")}: no harm is shown, but ${slowest.subject} needs about ${players}.`;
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
    sentence: `Safe to ${rollout.percentage < 100 ? "ramp" : "conclude"}: ${WITHIN_MARGINS}.`,
  };
}
