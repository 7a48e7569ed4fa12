import { groups, range } from "d3-array";
import { randomLcg } from "d3-random";
import type { OutcomeSums } from "@/lib/rollouts/measurement/sums";
import { type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import { compareArms } from "@/lib/stats/compare-arms";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { adjustRatios, NO_REGRESSION_SUMS } from "@/lib/stats/regression";
import { gapCleared } from "@/lib/stats/sample-size";

export const SPLITS = 300;

/** Players are hashed into this many parts, and each split tosses a coin for each part. */
export const PARTS = 200;

const POWER = 0.8;

/** `falseAlarms` are shares of the splits, and `smallestEffect` is on the outcome's own scale. */
export type CheckedOutcome = { outcome: OutcomeDefinition } & (
  | { falseAlarms: number; fixedHorizonAlarms: number; smallestEffect: number; reason?: undefined }
  | { falseAlarms: null; fixedHorizonAlarms: null; smallestEffect: null; reason: string }
);

export type SelfCheck = { players: number; days: number; splits: number; outcomes: CheckedOutcome[] };

type Cell = Pick<OutcomeSums, "sums"> & { look: number; part: number };

function halves(cells: Cell[], arms: number[]): number[][] {
  const sums = [0, 1].map(() => new Float64Array(NO_REGRESSION_SUMS.length));
  for (const { part, sums: from } of cells) {
    const into = sums[arms[part]!]!;
    for (let term = 0; term < into.length; term++) into[term]! += from[term]!;
  }
  return sums.map((half) => Array.from(half));
}

/**
 * Splits the same players at random, again and again. No split has a real difference, so whichever shows one at any
 * look is a false alarm. `cells` are of `replayed` of the `players`, or of them all. `pause` lets other work in.
 */
export async function checkOutcome(
  outcome: OutcomeDefinition,
  cells: Cell[],
  { players, replayed }: { players: number; replayed: number },
  pause: () => Promise<void>,
): Promise<CheckedOutcome> {
  const looks = groups(cells, ({ look }) => look)
    .sort(([a], [b]) => a - b)
    .map(([, some]) => some);
  const [whole] = adjustRatios(halves(looks.at(-1) ?? [], Array(PARTS).fill(0)));
  const none = { outcome, falseAlarms: null, fixedHorizonAlarms: null, smallestEffect: null };
  if (whole?.status !== "measured") return { ...none, reason: `the log is too thin (${whole?.reason})` };
  if (whole.variance === 0) return { ...none, reason: "no variance in the log so far" };

  const [random, sequence] = [randomLcg(1), sequenceFor(replayed, 1)];
  const alarms = { judged: 0, sequential: 0, fixedHorizon: 0 };
  for (const _ of range(SPLITS)) {
    await pause();
    const arms = range(PARTS).map(() => Number(random() < 0.5));
    const seen = looks.map((some) => {
      const [control, treatment] = adjustRatios(halves(some, arms));
      return compareArms(control!, treatment!, sequence);
    });
    alarms.judged += Number(seen.some(({ interval }) => interval));
    alarms.sequential += Number(
      seen.some(({ interval }) => interval && (interval[0] > 0 || interval[1] < 0)),
    );
    alarms.fixedHorizon += Number(seen.some(({ p }) => p !== null && p < sequence.alpha));
  }
  if (alarms.judged < SPLITS / 2) return { ...none, reason: "too few players to fill two arms" };
  // Each half has twice the variance of the whole, and their difference four times.
  const deviation = 2 * Math.sqrt(whole.variance * whole.players);
  const unit = traitsOf(outcome).scale === "relative" ? whole.value : 1;
  return {
    outcome,
    falseAlarms: alarms.sequential / alarms.judged,
    fixedHorizonAlarms: alarms.fixedHorizon / alarms.judged,
    smallestEffect: gapCleared(
      (whole.players * players) / replayed,
      deviation / unit,
      sequenceFor(players, 1),
      POWER,
    ),
  };
}
