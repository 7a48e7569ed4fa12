import type { Cube } from "@/lib/agreement/cube";
import type { Place } from "@/lib/findings/finding";
import { BOSS_THRESHOLDS, isChapter } from "@/lib/game";
import { DETERMINISTIC_SHIFT } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";
import { CHAPTER_SLOTS } from "@/lib/summaries/segment";
import { eachRun, matches } from "@/lib/summaries/slice";

/** The hundredths added to the Bayesian composite in a place, for each half of the players. */
export type Raise = { place: Place; hundredths: number[] };

/** The count of premature thresholds under each raise, all from one pass. `reached` is from `reachedChapters`. */
export function prematureUnder({ slices, filter }: Cube, reached: Uint16Array, raises: Raise[]): number[] {
  const premature = raises.map(() => new Set<number>());
  eachRun(slices, "players", filter, (run) => {
    const { key, from, to, chapter, columns } = run;
    if (!isChapter(chapter)) return;
    const { half, compositePairs, peakBayesian } = columns;
    const threshold = BOSS_THRESHOLDS[chapter] * SCALE;
    const reachedBit = 1 << (DETERMINISTIC_SHIFT + chapter - 1);
    const added = raises.map(({ place, hundredths }) =>
      matches(run, { ...place, metric: undefined }) ? hundredths : [0, 0],
    );
    const withinReach = threshold - Math.max(...added.flat());

    for (let row = from; row < to; row++) {
      if (peakBayesian[row]! < withinReach || reached[key[row]!]! & reachedBit || compositePairs[row] === 0)
        continue;
      for (let trial = 0; trial < added.length; trial++) {
        if (peakBayesian[row]! + added[trial]![half[row]!]! >= threshold)
          premature[trial]!.add(key[row]! * CHAPTER_SLOTS + chapter);
      }
    }
  });
  return premature.map(({ size }) => size);
}
