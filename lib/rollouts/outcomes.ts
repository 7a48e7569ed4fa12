import { recordOf } from "@/lib/records";
import { type ByTreatment, LOG_OUTCOMES, type LogOutcome } from "@/lib/rollouts/results";
import type { Sample } from "@/lib/rollouts/sample";
import { type Comparison, compareArms } from "@/lib/stats/compare-arms";
import type { Sequence } from "@/lib/stats/confidence-sequence";
import { addWithCovariate, adjustForCovariate, noCovariateSums } from "@/lib/stats/cuped";
import { type Measure, noMeasure } from "@/lib/stats/measure";
import { addToRatio, measureRatio, noRatioSums, type RatioSums } from "@/lib/stats/ratio";

type Players = Int32Array;

export function sessionSums({ messages, sessions, weight }: Sample, players: Players): RatioSums {
  const sums = noRatioSums();
  for (let index = 0; index < players.length; index++) {
    const player = players[index]!;
    addToRatio(sums, weight[player]! * messages[player]!, weight[player]! * sessions[player]!);
  }
  return sums;
}

export function retentionSums(sample: Sample, players: Players, day: number): RatioSums {
  const { returns, firstWholeDay, lastWholeDay, weight } = sample;
  const sums = noRatioSums();
  for (let index = 0; index < players.length; index++) {
    const player = players[index]!;
    if (day >= firstWholeDay[player]! && day <= lastWholeDay[player]!)
      addToRatio(sums, weight[player]! * ((returns[player]! >> day) & 1), weight[player]!);
  }
  return sums;
}

function meanEarlierRate({ earlierRate, playerDays, weight }: Sample, byArm: readonly Players[]): number {
  let predicted = 0;
  let days = 0;
  for (const players of byArm) {
    for (let index = 0; index < players.length; index++) {
      const player = players[index]!;
      if (Number.isNaN(earlierRate[player])) continue;
      predicted += weight[player]! * playerDays[player]! * earlierRate[player]!;
      days += weight[player]! * playerDays[player]!;
    }
  }
  return predicted / days;
}

/** The covariate is the messages that a player's earlier pace predicts, beyond what the average pace does. */
function dailySums(sample: Sample, byArm: readonly Players[]): RatioSums[] {
  const { messages, playerDays, earlierRate, weight } = sample;
  const meanRate = meanEarlierRate(sample, byArm);
  const arms = byArm.map((players) => {
    const sums = noCovariateSums();
    for (let index = 0; index < players.length; index++) {
      const player = players[index]!;
      const days = weight[player]! * playerDays[player]!;
      const covariate = days * (earlierRate[player]! - meanRate) || 0;
      addWithCovariate(sums, weight[player]! * messages[player]!, days, covariate);
    }
    return sums;
  });
  return adjustForCovariate(arms);
}

/** Control comes first among `cohorts` and `measures`. */
export function againstControl(
  cohorts: string[],
  measures: Measure[],
  sequence: Sequence,
): ByTreatment<Comparison> {
  return recordOf(cohorts.slice(1), (_, index) => compareArms(measures[0]!, measures[index + 1]!, sequence));
}

/** Compares these players of each arm. An arm that has logged nothing at all gets no figure, rather than zeros. */
export function compareOutcomes(
  sample: Sample,
  byArm: readonly Players[],
  sequence: Sequence,
): Record<LogOutcome, ByTreatment<Comparison>> {
  const sums: Record<LogOutcome, RatioSums[]> = {
    messages_per_session: byArm.map((players) => sessionSums(sample, players)),
    messages_per_day: dailySums(sample, byArm),
    retention_d1: byArm.map((players) => retentionSums(sample, players, 1)),
    retention_d7: byArm.map((players) => retentionSums(sample, players, 7)),
  };
  const measure = (armSums: RatioSums, arm: number): Measure =>
    isLogged(sample, arm) ? measureRatio(armSums) : noMeasure("has no message in the log", armSums.players);
  return recordOf(LOG_OUTCOMES, (name) => againstControl(sample.cohorts, sums[name].map(measure), sequence));
}

export function isLogged({ activeByDay }: Sample, arm: number): boolean {
  return activeByDay[arm]!.some((players) => players > 0);
}
