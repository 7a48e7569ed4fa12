import type { ThresholdCounts, Thresholds } from "@/lib/agreement/report";
import { BOSS_THRESHOLDS, CHAPTERS } from "@/lib/game";
import type { ThresholdFlags } from "@/lib/summaries/player-totals";

/** How many players have each combination of chapters. */
function tallyFlags(flags: Uint8Array): Uint32Array {
  const players = new Uint32Array(2 << CHAPTERS.length);
  for (let player = 0; player < flags.length; player++) players[flags[player]!]!++;
  return players;
}

export function countThresholds(flags: ThresholdFlags): Thresholds {
  const [played, premature, missed, both] = [flags.played, flags.premature, flags.missed, flags.both].map(
    tallyFlags,
  );
  const countsIn = (chapters: readonly number[]): ThresholdCounts => {
    const count = (players: Uint32Array): number =>
      players.reduce(
        (sum, size, bits) => sum + size * chapters.filter((chapter) => bits & (1 << chapter)).length,
        0,
      );
    return {
      playerChapters: count(played!),
      premature: count(premature!),
      missed: count(missed!),
      both: count(both!),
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
