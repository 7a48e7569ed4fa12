import { sum } from "d3-array";
import type { Gate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import type { GateChart, Measurement } from "@/lib/gates/report";
import { awaitedCriterion, ROLLOUT_CRITERIA, rolloutCriterion } from "@/lib/gates/rollout-criteria";
import { only, soleValue } from "@/lib/query/conditions";
import type { ArmFigures, RolloutResults } from "@/lib/rollouts/results";
import type { Filters } from "@/lib/view";

function chartsOf({ days, arms }: RolloutResults): GateChart[] {
  const chart = (title: string, valuesOf: (arm: ArmFigures) => number[]): GateChart => ({
    title,
    yLabel: "Players",
    format: "count",
    points: days.map(({ start, end, partial }) => ({ start, end, partial })),
    series: arms.map((arm) => ({ label: arm.cohort, cohort: arm.cohort, values: valuesOf(arm) })),
    limit: null,
  });
  return [
    chart("Players enrolled", (arm) => arm.enrolled),
    chart("Players active each day", (arm) => arm.active),
  ];
}

/** Gates 2 to 4. Every treatment arm must pass, unless the cohort filter names one. No other filter applies. */
export function measureRolloutGate(
  gate: Exclude<Gate, 1>,
  results: RolloutResults | null,
  filters: Filters,
  limits: Limits,
): Measurement {
  const names = ROLLOUT_CRITERIA[gate];
  const cohort = soleValue(filters, "cohort");
  const all = results?.treatments ?? [];
  const chosen = cohort !== undefined && all.length > 1 && all.includes(cohort);
  const treatments = chosen ? [cohort] : all;
  if (!results?.window || treatments.length === 0) {
    const criteria = names.map((name) => awaitedCriterion(name, gate, limits));
    return { filters: {}, coverage: null, days: 0, criteria, charts: [] };
  }
  const { start, end, from, to, loggedDays } = results.window;
  const { arms } = results;
  return {
    filters: {
      ...(chosen && { cohort: only(cohort) }),
      ...(filters.exclusions && { exclusions: filters.exclusions }),
    },
    coverage: {
      start,
      end,
      from,
      to,
      players: sum(arms, (arm) => arm.players),
      messages: sum(arms, (arm) => arm.messages),
      cohorts: arms.map((arm) => arm.cohort),
    },
    days: loggedDays,
    criteria: treatments.flatMap((arm) => names.map((name) => rolloutCriterion(name, arm, results, limits))),
    charts: chartsOf(results),
  };
}
