import { sum } from "d3-array";

/** 1: the deterministic score is right. 2: either would do. 3: the Bayesian score is right. */
export const RATINGS = [1, 2, 3] as const;
export type Rating = (typeof RATINGS)[number];

const EITHER = 2;

/** A case starts with this many votes for "either", so that one opinion does not settle it. */
const PRIOR_VOTES = 3;

/** `id` rises with each rating given. */
export type Vote = { id: number; reviewerId: string; rating: Rating; lead: boolean };

export type GivenRating = Vote & { reviewer: string; comment: string; at: number };

/** From 1 to 3, given the standing ratings with the latest last. */
export function scoreOf(votes: readonly Vote[]): number | null {
  if (votes.length === 0) return null;
  const total = sum(votes, ({ rating }) => rating);
  return (
    votes.findLast(({ lead }) => lead)?.rating ??
    (total + EITHER * PRIOR_VOTES) / (votes.length + PRIOR_VOTES)
  );
}

export const LEANINGS = ["deterministic", "either", "bayesian"] as const;
export type Leaning = (typeof LEANINGS)[number];

/** Absorbs the rounding in a mean of scores. */
const TIE = 1e-9;

export function leaningOf(score: number): Leaning {
  if (Math.abs(score - EITHER) < TIE) return "either";
  return score < EITHER ? "deterministic" : "bayesian";
}
