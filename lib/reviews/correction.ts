import { rollup } from "d3-array";
import type { LogCorrection } from "@/lib/reviews/case";
import type { FrozenMessage } from "@/lib/reviews/evidence";

/** The times of the messages that `others` has no match for. A repeated message needs as many matches. */
function unmatchedTimes(messages: FrozenMessage[], others: FrozenMessage[]): number[] {
  const spare = rollup(others, (copies) => copies.length, String);
  return messages.flatMap((message) => {
    const left = spare.get(String(message)) ?? 0;
    spare.set(String(message), left - 1);
    return left > 0 ? [] : [message[0]];
  });
}

/**
 * How the log now contradicts a case's messages, if it does. Messages that came after them are no correction,
 * and nor is the loss of those before `prunedBefore`.
 */
export function correctionOf(
  frozen: FrozenMessage[],
  current: FrozenMessage[],
  prunedBefore: number,
): LogCorrection | null {
  const [first, last] = [frozen[0]![0], frozen.at(-1)![0]];
  const gone = new Set(unmatchedTimes(frozen, current));
  const come = unmatchedTimes(current, frozen);
  if (come.some((at) => gone.has(at))) return "changed";
  if ([...gone].some((at) => at >= prunedBefore)) return "removed";
  return come.some((at) => at > first && at < last) ? "added" : null;
}
