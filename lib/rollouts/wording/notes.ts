import { formatAs, formatCount, formatShare, plural } from "@/lib/format";
import { asSentence } from "@/lib/phrases";
import { changeFormat } from "@/lib/rollouts/outcomes";
import type { Cap, RolloutResults } from "@/lib/rollouts/results";
import type { CheckedOutcome, SelfCheck } from "@/lib/rollouts/self-check";
import { describeHarmedGroup } from "@/lib/rollouts/verdicts/advice";

// What pages and commands say beside their tables.

export function describeCap({ messages, players }: Cap): string | null {
  if (players === 0) return null;
  return `Capped at the 99th percentile of ${formatCount(messages)} messages: ${plural(players, "player")}.`;
}

export function describeHarmedGroups(results: RolloutResults): string[] {
  return results.harmed.map((group) => asSentence(describeHarmedGroup(group, results)));
}

export function describeSelfCheck({ players, days, splits, outcomes }: SelfCheck): string {
  const rates = outcomes.flatMap(({ falseAlarms }) => falseAlarms ?? []);
  if (rates.length === 0) return "The log holds too little to replay.";
  const replay = `${splits} random splits of ${plural(players, "player")}, with a look on each of ${plural(days, "day")}`;
  return `In ${replay}, no outcome raised a false alarm in more than ${formatShare(Math.max(...rates))}. The method allows 5%.`;
}

export function smallestEffectText({ outcome, smallestEffect }: CheckedOutcome): string {
  return formatAs(changeFormat(outcome), smallestEffect).replace("+", "±");
}
