import { rollup, sum } from "d3-array";
import type { Cube } from "@/lib/agreement/cube";

export type Sides<Value> = { before: Value; after: Value };

export function bothSides<Value, Result>(sides: Sides<Value>, read: (side: Value) => Result): Sides<Result> {
  return { before: read(sides.before), after: read(sides.after) };
}

/**
 * What each unit of a stratum counts for on one side, so that both sides have the same mix. A stratum weighs
 * n₁n₂ / (n₁ + n₂), as in Mantel and Haenszel's estimator, so one that a side lacks drops out.
 */
export function mixFactor(own: number, other: number): number {
  return own === 0 ? 0 : other / (own + other);
}

export type MixFactor = { chapter: number; experience: string; factor: number };

/** For each side's messages, by chapter and experience. `messages` counts them in the same way. */
export function mixFactors(
  messages: Sides<{ chapter: number; experience: string; messages: number }[]>,
): Sides<MixFactor[]> {
  const against = (own: typeof messages.before, others: typeof own): MixFactor[] =>
    own.map(({ chapter, experience, messages: count }) => {
      const other = others.find((each) => each.chapter === chapter && each.experience === experience);
      return { chapter, experience, factor: mixFactor(count, other?.messages ?? 0) };
    });
  return {
    before: against(messages.before, messages.after),
    after: against(messages.after, messages.before),
  };
}

/** The share of pairs that would have to be in another chapter or band for the two mixes to be the same. */
export function mixDistance(cubes: Sides<Cube>): number | null {
  const { before, after } = bothSides(cubes, (cube) =>
    rollup(
      cube.filter(({ metric }) => metric === "composite"),
      (cells) => sum(cells, ({ groups }) => sum(groups, ({ pairs }) => pairs)),
      ({ chapter, experience }) => `${chapter} ${experience}`,
    ),
  );
  const [first, second] = [sum(before.values()), sum(after.values())];
  if (first === 0 || second === 0) return null;
  return 1 - sum(before, ([stratum, pairs]) => Math.min(pairs / first, (after.get(stratum) ?? 0) / second));
}
