import type { Limits } from "@/lib/gates/limits";
import { criteriaOf, limitOn, roleOf, sequenceOf } from "@/lib/rollouts/criteria";
import type { Design } from "@/lib/rollouts/lifecycle/inputs";
import { plannedDays, plannedSample } from "@/lib/rollouts/measurement/planned-sample";
import { type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import { roundUp } from "@/lib/rollouts/verdicts/needed";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import type { ArmEstimate } from "@/lib/stats/measure";
import { gapCleared, playersToClear } from "@/lib/stats/sample-size";

const POWER = 0.8;
const FOUR_WEEKS = 28;

/** Eligible players who are free or whom another phase holds, and the new players that a day brings. */
export type Traffic = { free: number; held: number; arrivalsPerDay: number };

/** The outcomes as they stand without any rollout, over `days`, with the variance that is left after adjustment. */
export type Baseline = { outcomes: OutcomeDefinition[]; estimates: ArmEstimate[]; days: number };

type Enrolment = { atStart: number; perDay: number };

export type Need = { name: string; outcome: OutcomeDefinition; baseline: number | null } & (
  | {
      /** Over all arms. */
      players: number;
      /** Null where too few arrive to get there. */
      days: number | null;
      /** The harm that four weeks can rule out, on the guardrail's scale. Null where they rule out none. */
      inFourWeeks: number | null;
    }
  | { players: null; reason: string }
);

export type Plan = Traffic & Enrolment & { needs: Need[]; baselineDays: number };

function needFor(
  outcome: OutcomeDefinition,
  design: Design,
  { atStart, perDay }: Enrolment,
  baseline: Baseline,
  limits: Limits,
): Need {
  const [{ name }, { arms, phase }, criteria] = [outcome, design, criteriaOf(design, limits)];
  const measure = baseline.estimates[baseline.outcomes.indexOf(outcome)]!;
  const unknown = (reason: string): Need => ({
    name,
    outcome,
    baseline: measure.value,
    players: null,
    reason,
  });
  if (measure.status !== "measured") return unknown(`the log is too thin (${measure.reason})`);
  if (measure.variance === 0) return unknown("no variance in the log so far");

  const [control = 0, ...treatments] = arms.map(({ weight }) => weight / 100);
  const smallest = Math.min(...treatments);
  const compared = control + smallest;
  const { scale, lagDays: lag } = traitsOf(outcome);
  const margin = Math.abs(limitOn(outcome, criteria)!.value);
  const unit = scale === "relative" ? measure.value : 1;
  const deviation =
    Math.sqrt(measure.variance * measure.players * compared * (1 / control + 1 / smallest)) / unit;
  const planned = plannedSample(atStart + perDay * plannedDays(phase, limits), arms);
  const sequence = sequenceOf(name, baseline.outcomes, criteria, sequenceFor(planned, treatments.length));
  const enough = playersToClear({ deviation, gap: margin }, sequence, POWER);
  if (enough.players === null) return unknown(enough.reason);

  const players = roundUp(Math.ceil(enough.players / compared));
  const enrolling = players <= atStart ? 0 : Math.ceil((players - atStart) / perDay);
  // Sessions settle only as fast as they did in the baseline's days of play.
  const days = lag > 0 ? enrolling + lag : Math.max(enrolling, baseline.days);
  const reach = gapCleared(
    (atStart + perDay * Math.max(0, FOUR_WEEKS - lag)) * compared,
    deviation,
    sequence,
    POWER,
  );
  return {
    name,
    outcome,
    baseline: measure.value,
    players,
    days: Number.isFinite(days) ? days : null,
    inFourWeeks:
      lag <= FOUR_WEEKS && reach * unit < Math.abs(measure.value)
        ? outcome.better === "higher"
          ? -reach
          : reach
        : null,
  };
}

/** What it takes to show each guardrail within its margin, if the arms are in truth alike. */
export function planRollout(design: Design, traffic: Traffic, baseline: Baseline, limits: Limits): Plan {
  const share = design.percentage / 100;
  const enrolment = { atStart: Math.round(traffic.free * share), perDay: traffic.arrivalsPerDay * share };
  return {
    baselineDays: baseline.days,
    ...traffic,
    ...enrolment,
    needs: baseline.outcomes
      .filter(({ name }) => roleOf(name, criteriaOf(design, limits)) === "guardrail")
      .map((outcome) => needFor(outcome, design, enrolment, baseline, limits)),
  };
}
