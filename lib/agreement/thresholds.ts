import { sum } from "d3-array";
import type { ThresholdCounts, Thresholds } from "@/lib/agreement/report";
import { BOSS_THRESHOLDS, CHAPTERS } from "@/lib/game";

/** So many players have these sets of chapters, each a number with bit `1 << chapter` set for its members. */
export type ThresholdTally = Record<"played" | "premature" | "missed" | "both" | "players", number>;

export function chaptersIn(set: number): number[] {
  return CHAPTERS.filter((chapter) => set & (1 << chapter));
}

export function countThresholds(tallies: ThresholdTally[]): Thresholds {
  const countsIn = (chapters: readonly number[]): ThresholdCounts => {
    const count = (set: keyof ThresholdTally): number =>
      sum(
        tallies,
        (tally) => tally.players * chapters.filter((chapter) => tally[set] & (1 << chapter)).length,
      );
    return {
      playerChapters: count("played"),
      premature: count("premature"),
      missed: count("missed"),
      both: count("both"),
    };
  };
  return {
    ...countsIn(CHAPTERS),
    byChapter: CHAPTERS.map((chapter) => ({
      chapter,
      threshold: BOSS_THRESHOLDS[chapter],
      ...countsIn([chapter]),
    })),
  };
}
