import { plural } from "@/lib/format";
import { asSentence } from "@/lib/phrases";
import type { Estimate } from "@/lib/stats/estimate";

/** Past this many times the present sample, a forecast says nothing. */
const MAX_GROWTH = 100;

/** What would decide an estimate whose interval holds a limit. Intervals narrow with the root of the players. */
export function neededToClear(
  { value, interval, reason }: Estimate,
  limits: number[],
  players: number,
): string {
  if (!interval) return asSentence(reason);
  const growths = limits.map((limit) => ((interval[limit < value ? 0 : 1] - value) / (limit - value)) ** 2);
  const growth = Math.max(...growths);
  if (!(growth < MAX_GROWTH)) return "The estimate is so near the limit that more players may not settle it.";
  const more = Number(Math.max(1, Math.ceil(players * (growth - 1))).toPrecision(2));
  return `The interval still holds the limit. About ${plural(more, "more player")} would settle it, if the estimate stays.`;
}
