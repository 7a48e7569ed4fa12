import { isExtreme, isRated, type ReviewCase } from "@/lib/reviews/case";

export const SAMPLES = ["random", "extreme"] as const;
export type SampleName = (typeof SAMPLES)[number];

export function inDrawOrder(cases: readonly ReviewCase[]): ReviewCase[] {
  return cases.filter(({ draw }) => draw !== null).sort((a, b) => a.draw! - b.draw!);
}

/**
 * A drawn case that is also an extreme may have been rated only for that, and counting it at once would fill the
 * sample with extremes. It counts when its turn has come: all earlier draws are rated, or a later ordinary one is.
 */
function randomSample(live: ReviewCase[]): ReviewCase[] {
  const draws = inDrawOrder(live);
  const firstUnrated = draws.findIndex((draw) => !isRated(draw));
  const lastOrdinary = draws.findLastIndex((draw) => isRated(draw) && !isExtreme(draw));
  return firstUnrated < 0 ? draws : draws.slice(0, Math.max(firstUnrated, lastOrdinary + 1)).filter(isRated);
}

/** The rated cases that count. The two samples are never added up. */
export function samplesOf(cases: readonly ReviewCase[]): Record<SampleName, ReviewCase[]> {
  const live = cases.filter(({ retired }) => !retired);
  return { random: randomSample(live), extreme: live.filter((item) => isExtreme(item) && isRated(item)) };
}
