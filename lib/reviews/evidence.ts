import { type Chapter, METRICS } from "@/lib/game";
import { bossesOf } from "@/lib/players/bosses";
import { divergenceOf } from "@/lib/players/divergence";
import { type PlayerLog, SCORE_NAMES } from "@/lib/players/history";
import { recordOf } from "@/lib/records";
import type { CaseFacts } from "@/lib/reviews/case";
import type { LogRow } from "@/lib/summaries/log-row";
import { type Reading, readScore } from "@/lib/summaries/reading";

/** Only what a reviewer sees of a message, so that no other change to its row retires a case. */
export type FrozenMessage = [at: number, ...readings: Reading[]];

/** What a case is rated on. `state` is any JSON. */
export type Evidence = { messages: FrozenMessage[]; hasState: boolean; state: unknown };

export function freeze(row: LogRow): FrozenMessage {
  return [
    row.at,
    ...METRICS.flatMap((metric) => [row[`det_${metric}`], row[`bay_${metric}`]].map(readScore)),
  ];
}

/** Each message's id is its number within the case. */
export function thaw(messages: FrozenMessage[], chapter: Chapter): PlayerLog {
  return {
    ...recordOf(SCORE_NAMES, (_, index) => messages.map((message) => message[index + 1]!)),
    at: messages.map(([at]) => at),
    chapter: messages.map(() => chapter),
    id: messages.map((_, index) => index + 1),
  };
}

/**
 * A threshold disagreement is judged on the composite, and any other case where the scorers are furthest apart.
 * Why the case was picked plays no part, so a random draw asks the same question whether or not it is an extreme.
 */
export function factsOf(messages: FrozenMessage[], chapter: Chapter): CaseFacts | undefined {
  const history = thaw(messages, chapter);
  const divergence = divergenceOf(history);
  const outcome = bossesOf(history)[0]?.outcome;
  const disagreement = outcome === "premature" || outcome === "missed" ? outcome : null;
  const [widest] = METRICS.toSorted((a, b) => (divergence[b].mae ?? -1) - (divergence[a].mae ?? -1));
  const metric = disagreement ? "composite" : widest!;
  const { pairs, bias, mae } = divergence[metric];
  if (bias === null || mae === null) return undefined;
  return { metric, disagreement, pairs, bias, mae, firstAt: history.at[0]!, lastAt: history.at.at(-1)! };
}
