import { group, sum } from "d3-array";
import { CHAPTERS, type Chapter, METRICS, type Metric } from "@/lib/game";
import { isIn, type ReviewCase } from "@/lib/reviews/case";
import { type Leaning, leaningOf, scoreOf } from "@/lib/reviews/score";
import { clopperPearsonInterval } from "@/lib/stats/clopper-pearson";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";

export type Preference = {
  cases: number;
  meanScore: number | null;
  /** How many players' cases lean each way. A player with several counts once, by their mean score. */
  players: Record<Leaning, number>;
  /** The Bayesian scorer's share of the players on whom the reviewers took a side. */
  bayesianShare: Estimate;
  /** Set when the whole interval is on one side of a half. */
  favoured: Exclude<Leaning, "either"> | null;
};

/** Rows with no case are left out. */
export type Preferences = Preference & {
  byChapter: (Preference & { chapter: Chapter })[];
  byMetric: (Preference & { metric: Metric })[];
  byChapterAndMetric: (Preference & { chapter: Chapter; metric: Metric })[];
};

export function shareOf(wins: number, losses: number): Estimate {
  if (wins + losses === 0) return noEstimate("no case leans either way");
  return { value: wins / (wins + losses), interval: clopperPearsonInterval(wins, wins + losses) };
}

function meanScoreOf(rated: ReviewCase[]): number {
  return sum(rated, ({ votes }) => scoreOf(votes)!) / rated.length;
}

function preferenceOf(rated: ReviewCase[]): Preference {
  const byPlayer = group(rated, ({ userId }) => userId);
  const players = { deterministic: 0, either: 0, bayesian: 0 };
  for (const cases of byPlayer.values()) players[leaningOf(meanScoreOf(cases))]++;

  const bayesianShare = shareOf(players.bayesian, players.deterministic);
  const [low, high] = bayesianShare.interval ?? [0, 1];
  return {
    cases: rated.length,
    meanScore: rated.length === 0 ? null : meanScoreOf(rated),
    players,
    bayesianShare,
    favoured: low > 0.5 ? "bayesian" : high < 0.5 ? "deterministic" : null,
  };
}

export function preferencesOf(rated: ReviewCase[]): Preferences {
  const rowsOf = <Group extends { chapter?: Chapter; metric?: Metric }>(
    groups: Group[],
  ): (Group & Preference)[] =>
    groups
      .map((row) => ({ ...row, ...preferenceOf(rated.filter((item) => isIn(item, row))) }))
      .filter(({ cases }) => cases > 0);
  return {
    ...preferenceOf(rated),
    byChapter: rowsOf(CHAPTERS.map((chapter) => ({ chapter }))),
    byMetric: rowsOf(METRICS.map((metric) => ({ metric }))),
    byChapterAndMetric: rowsOf(CHAPTERS.flatMap((chapter) => METRICS.map((metric) => ({ chapter, metric })))),
  };
}
