import { groups, range, sum } from "d3-array";
import { recordOf } from "@/lib/records";
import { type Criteria, roleOf, sequenceOf } from "@/lib/rollouts/criteria";
import { GROUPING_NAMES } from "@/lib/rollouts/measurement/groups";
import type { OutcomeSums, RolloutSums } from "@/lib/rollouts/measurement/sums";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { ByTreatment, Measurements } from "@/lib/rollouts/results";
import { type Comparison, compareArms } from "@/lib/stats/compare-arms";
import { amongFigures, type Sequence } from "@/lib/stats/confidence-sequence";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { type ArmEstimate, noMeasure } from "@/lib/stats/measure";
import { measureRatio } from "@/lib/stats/ratio";
import {
  adjustRatios,
  fitModel,
  NO_REGRESSION_SUMS,
  plainSums,
  type RegressionSums,
} from "@/lib/stats/regression";

/** Control comes first among `cohorts`. `silent` are the arms that have logged nothing at all. */
export type Design = {
  cohorts: string[];
  silent: number[];
  outcomes: OutcomeDefinition[];
  criteria: Criteria;
  sequence: Sequence;
};

/** Each arm's sums for one outcome, among cells of which no two share both. */
export function sumsByArm(cells: OutcomeSums[], outcome: number, arms: number): RegressionSums[] {
  return range(arms).map(
    (arm) => cells.find((cell) => cell.outcome === outcome && cell.arm === arm)?.sums ?? NO_REGRESSION_SUMS,
  );
}

/** A silent arm gets no figure, rather than zeros. */
export function againstControl(
  { cohorts, silent }: Design,
  estimates: ArmEstimate[],
  sequence: Sequence,
): ByTreatment<Comparison> {
  const shown = (arm: number): ArmEstimate =>
    silent.includes(arm) ? noMeasure("has no message in the log", estimates[arm]!.players) : estimates[arm]!;
  return recordOf(cohorts.slice(1), (_, index) => compareArms(shown(0), shown(index + 1), sequence));
}

export function compareOutcomes(
  design: Design,
  cells: RolloutSums["outcomes"],
): Pick<Measurements, "comparisons" | "groups"> {
  const { cohorts, outcomes, criteria } = design;
  const names = outcomes.map(({ name }) => name);
  const whole = cells.filter(({ by }) => by === null);
  const armsOf = (some: OutcomeSums[], outcome: number): RegressionSums[] =>
    sumsByArm(some, outcome, cohorts.length);
  const models = outcomes.map((_, outcome) => fitModel(armsOf(whole, outcome)));
  const playersIn = (some: OutcomeSums[]): number =>
    Math.max(
      0,
      ...outcomes.map((_, outcome) => sum(armsOf(some, outcome), (sums) => plainSums(sums).players)),
    );

  const comparisons = recordOf(names, (name, outcome) => {
    const [arms, sequence] = [armsOf(whole, outcome), sequenceOf(name, outcomes, criteria, design.sequence)];
    const uncapped = arms.map((sums, arm) =>
      measureRatio({
        ...plainSums(sums),
        ...whole.find((cell) => cell.outcome === outcome && cell.arm === arm)?.raw,
      }),
    );
    const raw = againstControl(design, uncapped, sequence);
    const adjusted = againstControl(design, adjustRatios(arms, models[outcome]), sequence);
    return recordOf(cohorts.slice(1), (cohort) => ({ ...adjusted[cohort]!, raw: raw[cohort]! }));
  });

  const split = GROUPING_NAMES.flatMap((by) =>
    groups(
      cells.filter((cell) => cell.by === by),
      ({ value }) => value ?? "",
    )
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([value, some]) => ({ by, value, some, players: playersIn(some) }))
      // A group of everyone says nothing new.
      .filter(({ players }) => players < playersIn(whole)),
  );
  const looked = Math.max(1, split.filter(({ players }) => players >= 2 * MIN_PLAYERS).length);
  return {
    comparisons,
    groups: split.map(({ some, ...group }) => ({
      ...group,
      outcomes: recordOf(names, (name, outcome) => {
        const peers = names.filter((other) => roleOf(other, criteria) === roleOf(name, criteria));
        const planned = (design.sequence.planned * group.players) / playersIn(whole);
        const sequence = amongFigures({ ...design.sequence, planned }, looked * peers.length);
        return againstControl(design, adjustRatios(armsOf(some, outcome), models[outcome]), sequence);
      }),
    })),
  };
}
