import { type Chapter, METRICS } from "@/lib/game";
import { bossesOf } from "@/lib/players/bosses";
import { divergenceOf } from "@/lib/players/divergence";
import { type History, SCORERS } from "@/lib/players/history";
import { recordOf } from "@/lib/records";
import type { CaseFacts } from "@/lib/reviews/case";
import type { Reading } from "@/lib/summaries/reading";

/** The order of a frozen message's readings. Stored cases depend on it. */
const SCORES = METRICS.flatMap((metric) => SCORERS.map((scorer) => `${scorer}.${metric}` as const));

/** Only what a reviewer sees of a message, so that no other change to its row retires a case. */
export type FrozenMessage = [at: number, ...readings: Reading[]];

/** What a case is rated on. `state` is any JSON. */
export type Evidence = { messages: FrozenMessage[]; hasState: boolean; state: unknown };

export function freeze(history: History): FrozenMessage[] {
  return Array.from(history.at, (at, index) => [at, ...SCORES.map((score) => history[score][index]!)]);
}

/** Each message's id is its number within the case. */
export function thaw(messages: FrozenMessage[], chapter: Chapter): History {
  return {
    ...recordOf(SCORES, (_, index) => new Int16Array(messages.map((message) => message[index + 1]!))),
    at: new Float64Array(messages.map(([at]) => at)),
    chapter: new Uint8Array(messages.length).fill(chapter),
    id: Float64Array.from(messages, (_, index) => index + 1),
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
