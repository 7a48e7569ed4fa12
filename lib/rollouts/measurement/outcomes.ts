import { sum } from "d3-array";
import { addRecords, recordOf } from "@/lib/records";
import type { OutcomeSums } from "@/lib/rollouts/measurement/sums";
import { type ByTreatment, LOG_OUTCOMES, type LogOutcome } from "@/lib/rollouts/results";
import { type Comparison, compareArms } from "@/lib/stats/compare-arms";
import type { Sequence } from "@/lib/stats/confidence-sequence";
import { adjustForCovariate, NO_COVARIATE_SUMS } from "@/lib/stats/cuped";
import { type ArmEstimate, noMeasure } from "@/lib/stats/measure";
import { measureRatio, NO_RATIO_SUMS, type RatioSums } from "@/lib/stats/ratio";

export function ratioOf(cells: OutcomeSums[], outcome: LogOutcome): RatioSums {
  return addRecords(
    NO_RATIO_SUMS,
    cells.map(({ ratios }) => ratios[outcome]),
  );
}

/** Control comes first among `cohorts` and `measures`. */
export function againstControl(
  cohorts: string[],
  measures: ArmEstimate[],
  sequence: Sequence,
): ByTreatment<Comparison> {
  return recordOf(cohorts.slice(1), (_, index) => compareArms(measures[0]!, measures[index + 1]!, sequence));
}

export function isLogged(cells: OutcomeSums[], arm: number): boolean {
  return sum(cells, (cell) => (cell.arm === arm ? cell.totals.messages : 0)) > 0;
}

/** Compares the arms over `some` of `all` the members. An arm that has logged nothing at all gets no figure, rather than zeros. */
export function compareOutcomes(
  cohorts: string[],
  all: OutcomeSums[],
  some: OutcomeSums[],
  sequence: Sequence,
): Record<LogOutcome, ByTreatment<Comparison>> {
  const arms = cohorts.map((_, arm) => some.filter((cell) => cell.arm === arm));
  const sumsOf = (outcome: LogOutcome): RatioSums[] => {
    const plain = arms.map((cells) => ratioOf(cells, outcome));
    if (outcome !== "messages_per_day") return plain;
    const paces = arms.map((cells) =>
      addRecords(
        NO_COVARIATE_SUMS,
        cells.map(({ earlierPace }) => earlierPace),
      ),
    );
    return adjustForCovariate(plain, paces);
  };
  const measure = (sums: RatioSums, arm: number): ArmEstimate =>
    isLogged(all, arm) ? measureRatio(sums) : noMeasure("has no message in the log", sums.players);
  return recordOf(LOG_OUTCOMES, (outcome) => againstControl(cohorts, sumsOf(outcome).map(measure), sequence));
}
