import { DAY_MS } from "@/lib/time/units";

// The demo's clock counts milliseconds from the game's launch, which is a midnight in UTC.

/** How long ago the launch was when the demo is first opened. */
export const HISTORY = 56 * DAY_MS;

/** Testers from long before the launch. Their log is gone, and their states are archived. */
export const TESTERS = { day: -240, players: 24 };

export const LAUNCH_ARRIVALS = [130, 80, 50, 35, 30];
export const DAILY_ARRIVALS = 23;

/** The Bayesian scorer takes the companion's tests of loyalty in this chapter for broken trust. */
export const BIAS = { metric: "trust", chapter: 3, evidence: -0.115 } as const;

/** Until this release, the Bayesian scorer reported passion too high. */
export const RELEASE = {
  name: "v2",
  at: 21 * DAY_MS,
  description: "Simulated: stops adding a bonus to passion twice.",
  passionBefore: 9,
};

export const LATENCY_INCIDENT = { start: 40 * DAY_MS, end: 43 * DAY_MS, factor: 2.8 };

/** Players whom the Bayesian scorer misreads by `misread` or more send mixed signals, which make the companion anxious. */
export const MIXED_SIGNALS = { misread: 0.036, valence: 0.24, pull: 0.6 };

/** Withdrawn players stay this share of the time that the others do. */
export const WITHDRAWN_STAY = 0.3;

/** A nightly backup slows the Bayesian step from `from` until `until` o'clock, in UTC. */
export const NIGHTLY_BACKUP = { from: 1, until: 4, factor: 1.25 };

/** The game assigns only within the history, so it never works against what a PM does later. */
export const PHASE_2 = {
  phase: 2,
  cohort: "bayesian_phase2",
  start: 28 * DAY_MS,
  ramp: 10 * DAY_MS,
  end: HISTORY,
  share: 0.62,
};

/** How much longer sessions are in a Bayesian cohort. */
export const SESSION_LIFT = 1.2;

/** Phase 2 puts off the players who had played, but were still in this chapter, when it reached them: their sessions shrink. */
export const HARMED = { chapter: 1, lift: 0.55 };
