import type { Measure, Source, Sums } from "@/lib/explore/measures";
import { unitOf } from "@/lib/signals/signal";
import { PLAIN, SHARE } from "@/lib/stats/jackknife";

export const SIGNAL_PREFIX = "signal:";

/** The mean of a signal's values. `wholeGame` counts those of no player, and `answers` those that are 0 or 1. */
export function signalMeasure(name: string): Measure {
  const isShare = unitOf(name) !== "number";
  const isBounded = isShare && name !== "token_saving";
  const sums = {
    cases: "total",
    trials: "sent",
    wholeGame: "if(userId is null, sent, 0)",
    answers: "answers",
  };
  return {
    label: `Signal ${name}`,
    family: "Signals",
    definition: `The mean of the values that the game sent as ${name}. A filter or split by anything but time or release leaves out values for the whole game.`,
    format: isShare ? "share" : "amount",
    cases: isBounded ? "Yes" : undefined,
    source: (): Source => ({ of: "players", signal: name, reads: [], counts: "true", sums }),
    value: ({ cases = 0, trials }: Sums): number | string => (trials ? cases / trials : "no values"),
    scale: isBounded ? SHARE : PLAIN,
  };
}

/** The signal that a measure reads, if it reads one. */
export function signalOf(measure: Measure): string | undefined {
  const source = measure.source("composite");
  return source.of === "players" ? source.signal : undefined;
}
