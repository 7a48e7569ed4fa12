import type { ThresholdCounts, Thresholds } from "@/lib/agreement/report";
import { BOSS_THRESHOLDS, CHAPTERS } from "@/lib/game";
import { compareScorers, REACHED_WORDS } from "@/lib/summaries/player-totals";

/** From `reachedChapters`. Few distinct words occur, so players are first counted by word. */
export function countThresholds(reached: Uint16Array): Thresholds {
  const players = new Uint32Array(REACHED_WORDS);
  const words: number[] = [];
  for (let key = 0; key < reached.length; key++)
    if (players[reached[key]!]!++ === 0) words.push(reached[key]!);

  const { played, premature, missed, both } = compareScorers(words);
  const countsIn = (chapters: readonly number[]): ThresholdCounts => {
    const count = (flags: Uint8Array): number =>
      words.reduce(
        (sum, word, at) =>
          sum + players[word]! * chapters.filter((chapter) => flags[at]! & (1 << chapter)).length,
        0,
      );
    return {
      playerChapters: count(played),
      premature: count(premature),
      missed: count(missed),
      both: count(both),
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
