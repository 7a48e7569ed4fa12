import { formatCount, formatPoints, plural } from "@/lib/format";
import { type Boss, partingOf } from "@/lib/players/bosses";
import { MAX_HISTORY } from "@/lib/players/history";
import type { PlayerReport } from "@/lib/players/report";
import { isArchived } from "@/lib/state/derived";
import { SCHEMA_VERSION } from "@/lib/state/migrate";
import type { LogId } from "@/lib/summaries/log-row";

function offBy(difference: number): string {
  if (Math.abs(difference) < 0.05) return "neither high nor low";
  return `${formatPoints(Math.abs(difference))} points ${difference < 0 ? "low" : "high"}`;
}

/** Why the scorers parted at a chapter's boss, or that they did not. */
export function bossSentence(boss: Boss): string {
  const target = `chapter ${boss.chapter}'s boss threshold of ${boss.threshold}`;
  const parting = partingOf(boss);
  if (!parting)
    return boss.outcome === "together"
      ? `Both scorers reached ${target} together.`
      : `Neither scorer reached ${target}.`;

  const [first, second] =
    parting === boss.bayesian
      ? (["Bayesian", "deterministic"] as const)
      : (["deterministic", "Bayesian"] as const);
  const how =
    boss.lead === null
      ? `Only the ${first} scorer reached ${target}`
      : `The ${first} scorer was ${plural(Math.abs(boss.lead), "message")} earlier to reach ${target}`;
  const behind = parting.scores.composite[second === "Bayesian" ? "bayesian" : "deterministic"];
  const why = boss.driver
    ? `, with Bayesian ${boss.driver.metric} running ${offBy(boss.driver.difference)}`
    : "";
  // Not rounded, so that 54.98 is not shown as having reached 55.
  return `${how}: the ${second} one stood at ${behind} then${why}.`;
}

export function playerAnswer({
  bosses,
  metric,
  metrics,
  messages,
}: Pick<PlayerReport, "bosses" | "metric" | "metrics" | "messages">): string {
  const disagreement =
    bosses.findLast(({ outcome }) => outcome === "premature") ??
    bosses.findLast(({ outcome }) => outcome === "missed");
  if (disagreement && metric === "composite") return bossSentence(disagreement);
  const { pairs, bias, mae } = metrics[metric];
  if (messages === 0) return "This player has no logged message, so the scorers cannot be compared.";
  if (bias === null) return `No message of this player has a usable ${metric} score from both scorers.`;
  return `Over ${plural(pairs, "message")}, the Bayesian ${metric} score runs ${offBy(bias)}, and the scorers are ${formatPoints(mae)} points apart on average.`;
}

export function playerCaveats(
  { state, messages }: Pick<PlayerReport, "state" | "messages">,
  lostMessage?: LogId,
): string[] {
  const reading = state?.reading;
  const damage =
    state?.document === null
      ? [`The state is too large to read: ${formatCount(state.bytes)} bytes.`]
      : (reading?.damage.map(({ path, why }) => `Left out as damaged: ${path} ${why}.`) ?? []);
  return [
    !state && "The game holds no Bayesian state for this player.",
    ...damage,
    reading?.newerSchema &&
      `The state's schema is newer than version ${SCHEMA_VERSION}. What still fits that is shown.`,
    reading && isArchived(reading) && "The state is marked as archived.",
    messages === MAX_HISTORY && `Only the newest ${formatCount(MAX_HISTORY)} messages are shown.`,
    lostMessage !== undefined &&
      `Message ${lostMessage} is not in this player's log. It may have been pruned.`,
  ].filter((caveat) => typeof caveat === "string");
}
