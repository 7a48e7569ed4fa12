import { formatCount, plural } from "@/lib/format";
import { asSentence } from "@/lib/phrases";
import { isRated, type ReviewCase } from "@/lib/reviews/case";
import { type Preference, type Preferences, preferencesOf } from "@/lib/reviews/preference";
import { type SampleName, samplesOf } from "@/lib/reviews/samples";

export type ReviewsReport = {
  answer: string;
  simulated: boolean;
  /** Cases that nobody has rated, that somebody has, and that were rated but no longer count. */
  counts: { unrated: number; rated: number; retired: number; reviewers: number };
  samples: Record<SampleName, Preferences>;
};

const SCORER_NAMES = { deterministic: "the deterministic scorer", bayesian: "the Bayesian scorer" };

function finding({ cases, players, favoured }: Preference, where: string): string {
  if (cases === 0) return `nothing counts yet ${where}`;
  if (players.bayesian + players.deterministic === 0)
    return `either scorer would do ${where} (${plural(cases, "case")})`;
  const [most, least] = [Math.max, Math.min].map((end) =>
    formatCount(end(players.bayesian, players.deterministic)),
  );
  const ties = players.either > 0 ? `, with ${plural(players.either, "tie")}` : "";
  return favoured
    ? `reviewers favour ${SCORER_NAMES[favoured]} ${where} (${most} to ${least}${ties})`
    : `neither scorer is clearly favoured ${where}`;
}

function answerOf({ counts, samples }: Pick<ReviewsReport, "counts" | "samples">): string {
  if (counts.rated === 0)
    return counts.unrated === 0
      ? "There are no cases to review yet."
      : `${plural(counts.unrated, "case waits", "cases wait")} for a first rating.`;
  const { random, extreme } = samples;
  const bothOpen = [random, extreme].every(
    ({ favoured, bayesianShare }) => !favoured && bayesianShare.interval,
  );
  if (bothOpen)
    return `After ${plural(counts.rated, "rated case")}, neither scorer is clearly favoured overall.`;
  return asSentence(`${finding(random, "in the random sample")}; ${finding(extreme, "among the extremes")}`);
}

export function summariseReviews(cases: ReviewCase[], simulated: boolean): ReviewsReport {
  const live = cases.filter(({ retired }) => !retired);
  const { random, extreme } = samplesOf(cases);
  const samples = { random: preferencesOf(random), extreme: preferencesOf(extreme) };
  const counts = {
    unrated: live.filter((item) => !isRated(item)).length,
    rated: live.filter(isRated).length,
    retired: cases.filter((item) => item.retired && isRated(item)).length,
    reviewers: new Set(live.flatMap(({ votes }) => votes.map(({ reviewerId }) => reviewerId))).size,
  };
  return { answer: answerOf({ counts, samples }), simulated, counts, samples };
}
