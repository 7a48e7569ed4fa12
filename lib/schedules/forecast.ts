import { range } from "d3-array";
import { traitsOf } from "@/lib/rollouts/outcomes";
import type { Plan, Traffic } from "@/lib/rollouts/plan";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Measured } from "@/lib/schedules/conditions";
import type { TimedStep } from "@/lib/schedules/schedule";
import { DAY_MS } from "@/lib/time/units";
import { combineVerdicts, type Verdict } from "@/lib/verdict";

const HORIZON_DAYS = 730;

/** `players` are those that it takes, and `at` is null beyond two years. `reason` says why neither is known. */
export type Settlement = { label: string; verdict: Verdict } & (
  | { players: number; at: number | null }
  | { players: null; reason: string }
);

export type Forecast = {
  madeAt: number;
  /** Those enrolled just after each step. */
  steps: { percentage: number; players: number }[];
  guardrails: Settlement[];
};

export type ForecastInputs = {
  rollout: Pick<Rollout, "status" | "percentage" | "startedAt">;
  timeline: Pick<TimedStep, "percentage" | "dueAt">[];
  /** Those who count in the results now, and the eligible ones who are not in the rollout. */
  enrolled: number;
  outside: Traffic;
  guardrails: Measured["guardrails"];
  plan: Pick<Plan, "needs" | "baselineDays">;
  now: number;
};

/** Those outside all hash above the present share, so a step takes its part of what lies above that. */
function enrolledBy(at: number, { rollout, timeline, enrolled, outside, now }: ForecastInputs): number {
  const present = rollout.status === "draft" ? 0 : rollout.percentage;
  const share = timeline.findLast(({ dueAt }) => dueAt <= at)?.percentage ?? present;
  const arrivals = (outside.arrivalsPerDay * (at - now)) / DAY_MS;
  return enrolled + (outside.free * (share - present)) / (100 - present) + (arrivals * share) / 100;
}

/** When each guardrail should be settled, if every step is taken on time and the arms are alike. */
export function forecastSchedule(inputs: ForecastInputs): Forecast {
  const { rollout, timeline, guardrails, plan, now } = inputs;
  const startsAt = rollout.startedAt ?? timeline[0]?.dueAt ?? now;
  const moments = [
    ...range(HORIZON_DAYS).map((day) => now + day * DAY_MS),
    ...timeline.map(({ dueAt }) => dueAt),
  ].sort((a, b) => a - b);
  const settle = (players: number, lagDays: number): number | null => {
    const reachedAt = moments.find((at) => enrolledBy(at, inputs) >= players);
    if (reachedAt === undefined) return null;
    // An outcome with no lag settles only as fast as it did in the baseline's days of play.
    return lagDays > 0
      ? reachedAt + lagDays * DAY_MS
      : Math.max(reachedAt, startsAt + plan.baselineDays * DAY_MS);
  };
  return {
    madeAt: now,
    steps: timeline.map(({ percentage, dueAt }) => ({
      percentage,
      players: Math.round(enrolledBy(dueAt, inputs)),
    })),
    guardrails: plan.needs.map((need): Settlement => {
      const verdicts = guardrails.filter(({ name }) => name === need.name).map(({ verdict }) => verdict);
      const standing = { label: need.outcome.label, verdict: combineVerdicts(verdicts) };
      return need.players === null
        ? { ...standing, players: null, reason: need.reason }
        : { ...standing, players: need.players, at: settle(need.players, traitsOf(need.outcome).lagDays) };
    }),
  };
}
