import { group } from "d3-array";
import { recordOf } from "@/lib/records";
import { sequenceOf } from "@/lib/rollouts/criteria";
import { type Calendar, type Look, wholeLook } from "@/lib/rollouts/measurement/calendar";
import { againstControl, type Design, sumsByArm } from "@/lib/rollouts/measurement/outcomes";
import type { OutcomeSums } from "@/lib/rollouts/measurement/sums";
import { type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import type { Trend, Trends } from "@/lib/rollouts/results";
import { changeOf } from "@/lib/rollouts/wording/outcomes";
import { amongFigures } from "@/lib/stats/confidence-sequence";
import { adjustRatios } from "@/lib/stats/regression";
import type { Bucket } from "@/lib/time/period";

/** The first day of each stretch of days since assignment. */
const STRETCHES = [0, 1, 3, 7, 14, 28];

/** Each look reads every member's days again, so a large rollout gets fewer. */
const [MEMBER_LOOKS, FEWEST_LOOKS, MOST_LOOKS] = [200_000, 6, 45];

export type TrendPlan = { days: Bucket[]; stretches: Trends["stretches"]; looks: Look[] };

export function planTrends(calendar: Calendar, allDays: Bucket[], players: number): TrendPlan {
  const begun = allDays.filter(({ start }) => start < calendar.until);
  const step = Math.ceil(begun.length / Math.min(MOST_LOOKS, Math.max(FEWEST_LOOKS, MEMBER_LOOKS / players)));
  const days = begun.filter((_, day) => (begun.length - 1 - day) % step === 0);
  const stretches = STRETCHES.filter((first) => first < begun.length).map((first, index) => ({
    first,
    last: Math.min((STRETCHES[index + 1] ?? begun.length) - 1, begun.length - 1),
  }));
  const whole = wholeLook(calendar);
  const looks = [
    ...days.map(({ end }) => ({ ...whole, until: Math.min(end, calendar.until) })),
    ...stretches.map(({ first, last }): Look => ({ ...whole, daysIn: [first, last] })),
  ];
  return { days, stretches, looks };
}

export function hasTrend(outcome: OutcomeDefinition): boolean {
  return traitsOf(outcome).course !== "present";
}

/** `cells` are of the design's outcomes that have a trend. */
export function trendsOf(
  design: Design,
  { days, stretches }: TrendPlan,
  cells: (OutcomeSums & { look: number })[],
): Trends {
  const { cohorts, criteria } = design;
  const [outcomes, byLook] = [design.outcomes.filter(hasTrend), group(cells, ({ look }) => look)];
  const trends = outcomes.map((outcome, index) => {
    const sequence = sequenceOf(outcome.name, design.outcomes, criteria, design.sequence);
    const at = (look: number, figures: number): ReturnType<typeof againstControl> =>
      againstControl(
        design,
        adjustRatios(sumsByArm(byLook.get(look) ?? [], index, cohorts.length)),
        amongFigures(sequence, figures),
      );
    const overTime = days.map((_, look) => at(look, 1));
    const isDaily = traitsOf(outcome).course === "daily";
    const sinceAssignment = isDaily
      ? stretches.map((_, look) => at(days.length + look, stretches.length))
      : [];
    return recordOf(
      cohorts.slice(1),
      (cohort): Trend => ({
        overTime: overTime.map((look) => changeOf(outcome, look[cohort]!)),
        sinceAssignment: sinceAssignment.map((look) => changeOf(outcome, look[cohort]!)),
      }),
    );
  });
  const names = outcomes.map(({ name }) => name);
  return { days, stretches, outcomes: recordOf(names, (_, index) => trends[index]!) };
}
