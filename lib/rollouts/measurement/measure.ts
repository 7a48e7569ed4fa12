import { sum } from "d3-array";
import type { Limits } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";
import { type Criteria, criteriaOf } from "@/lib/rollouts/criteria";
import { armFigures, armStates, inArm } from "@/lib/rollouts/measurement/arms";
import { type Calendar, dayAt } from "@/lib/rollouts/measurement/calendar";
import { compareOutcomes, type Design } from "@/lib/rollouts/measurement/outcomes";
import { allocationsOf } from "@/lib/rollouts/measurement/splits";
import type { Enrolled, RolloutSums, Total } from "@/lib/rollouts/measurement/sums";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import { type Measurements, RESULTS_VERSION, type Window } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout, treatmentsOf } from "@/lib/rollouts/rollout";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { testSampleRatio } from "@/lib/stats/sample-ratio";

function windowOf({ turnout }: RolloutSums, calendar: Calendar, firstStart: number): Window {
  const { days, until, endsAtNewestData } = calendar;
  const label = (at: number): string => days[Math.min(dayAt(calendar, at), days.length - 1)]!.bucket;
  const start = Math.min(Math.max(firstStart, calendar.from), days.at(-1)!.end - 1);
  const end = Math.max(until, start + 1);
  const logged = days.filter(
    (day, index) => day.end <= until && turnout.some((played) => played.day === index),
  );
  return { start, end, from: label(start), to: label(end - 1), loggedDays: logged.length, endsAtNewestData };
}

export function designOf(
  { arms, definitions, sequence }: Pick<Measurements, "arms" | "definitions" | "sequence">,
  criteria: Criteria,
): Design {
  const silent = arms.flatMap(({ messages }, arm) => (messages > 0 ? [] : arm));
  return { cohorts: cohortsOf({ arms }), silent, outcomes: definitions, criteria, sequence };
}

export function measureRollout(
  rollout: Rollout,
  { firstStart, leftOut, firstAssigned }: Enrolled,
  sums: RolloutSums,
  calendar: Calendar,
  { limits, outcomes, planned }: { limits: Limits; outcomes: OutcomeDefinition[]; planned: number },
): Measurements {
  const cohorts = cohortsOf(rollout);
  const sequence = sequenceFor(planned, treatmentsOf(rollout).length);
  const firstDay = dayAt(calendar, firstStart);
  const total = (name: Total): number => sum(sums.totals, ({ totals }) => totals[name]);
  const figures = { sequence, definitions: outcomes, arms: armFigures(sums, calendar, rollout, firstDay) };
  return {
    version: RESULTS_VERSION,
    window: sums.totals.length > 0 ? windowOf(sums, calendar, firstStart) : null,
    days: calendar.days.slice(firstDay),
    ...figures,
    states: cohorts.map((cohort, arm) => armStates(cohort, inArm(sums.states, arm), sequence)),
    srm: testSampleRatio(cohorts, allocationsOf(rollout, firstAssigned), limits.sampleRatioP),
    leftOut,
    ...recordOf(["movedOn", "enrolledBeforeLog", "withHistory"] as const, total),
    realSkips: total("realSkips") > 0,
    cap: {
      messages: sums.totals[0]?.cap ?? null,
      players: total("capped"),
      accounts: sums.capped.map(({ arm, ...account }) => ({ ...account, cohort: cohorts[arm]! })),
    },
    ...compareOutcomes(designOf(figures, criteriaOf(rollout, limits)), sums.outcomes),
  };
}
