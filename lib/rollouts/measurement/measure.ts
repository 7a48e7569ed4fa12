import { sum } from "d3-array";
import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { addRecords, recordOf } from "@/lib/records";
import { armFigures, armScoring, armStates, inArm } from "@/lib/rollouts/measurement/arms";
import { type Calendar, dayAt } from "@/lib/rollouts/measurement/calendar";
import { againstControl, compareOutcomes } from "@/lib/rollouts/measurement/outcomes";
import { allocationsOf } from "@/lib/rollouts/measurement/splits";
import type { Enrolled, RolloutSums } from "@/lib/rollouts/measurement/sums";
import { type Measurements, RESULTS_VERSION, type Window } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout, treatmentsOf } from "@/lib/rollouts/rollout";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { testSampleRatio } from "@/lib/stats/sample-ratio";
import { measureSpread, NO_POWER_SUMS } from "@/lib/stats/spread";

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

export function measureRollout(
  rollout: Rollout,
  { firstStart, leftOut, firstAssigned }: Enrolled,
  sums: RolloutSums,
  calendar: Calendar,
  limits: Limits,
): Measurements {
  const [cohorts, { outcomes }] = [cohortsOf(rollout), sums];
  const sequence = sequenceFor(limits.plannedSample, treatmentsOf(rollout).length);
  const firstDay = dayAt(calendar, firstStart);
  const states = cohorts.map((_, arm) => inArm(sums.states, arm));
  const spreads = states.map((cells) =>
    measureSpread(
      addRecords(
        NO_POWER_SUMS,
        cells.map(({ skip }) => skip),
      ),
    ),
  );
  const window = outcomes.length > 0 ? windowOf(sums, calendar, firstStart) : null;
  return {
    version: RESULTS_VERSION,
    window,
    sequence,
    days: calendar.days.slice(firstDay),
    arms: armFigures(sums, calendar, rollout, firstDay),
    states: cohorts.map((cohort, arm) => armStates(cohort, states[arm]!, sequence)),
    scoring: window ? cohorts.map((cohort, arm) => armScoring(sums, cohort, arm)) : [],
    srm: testSampleRatio(cohorts, allocationsOf(rollout, firstAssigned), limits.sampleRatioP),
    leftOut,
    ...recordOf(["movedOn", "enrolledBeforeLog", "withHistory"] as const, (name) =>
      sum(outcomes, ({ totals }) => totals[name]),
    ),
    comparisons: {
      ...compareOutcomes(cohorts, outcomes, outcomes, sequence),
      skip_spread: againstControl(cohorts, spreads, sequence),
    },
    chapters: [...CHAPTERS, UNKNOWN_CHAPTER].flatMap((chapter) => {
      const cells = outcomes.filter((cell) => cell.chapter === chapter);
      const players = sum(cells, ({ totals }) => totals.players);
      return players === 0
        ? []
        : { chapter, players, outcomes: compareOutcomes(cohorts, outcomes, cells, sequence) };
    }),
  };
}
