import { RETENTION_DAYS } from "@/lib/rollouts/calendar";
import { isLogged } from "@/lib/rollouts/outcomes";
import type { ArmFigures } from "@/lib/rollouts/results";
import type { Sample } from "@/lib/rollouts/sample";

/** Every day's retention in one pass: each player opens and closes a run of days, and marks those they played on. */
export function retentionCurve(sample: Sample, arm: number): ArmFigures["retention"] {
  const { firstWholeDay, lastWholeDay, returns, weight } = sample;
  const byDay = (): Float64Array => new Float64Array(RETENTION_DAYS + 2);
  const [playerChanges, weightChanges, returned] = [byDay(), byDay(), byDay()];
  const members = sample.byArm[arm]!;
  for (let index = 0; index < members.length; index++) {
    const player = members[index]!;
    const first = Math.max(1, firstWholeDay[player]!);
    const after = Math.min(RETENTION_DAYS, lastWholeDay[player]!) + 1;
    if (first >= after) continue;
    playerChanges[first]!++;
    playerChanges[after]!--;
    weightChanges[first]! += weight[player]!;
    weightChanges[after]! -= weight[player]!;
    for (let days = returns[player]! & ((1 << after) - (1 << first)); days !== 0; days &= days - 1)
      returned[31 - Math.clz32(days & -days)]! += weight[player]!;
  }

  let [players, totalWeight] = [0, 0];
  return Array.from({ length: RETENTION_DAYS }, (_, index) => {
    const day = index + 1;
    players += playerChanges[day]!;
    totalWeight += weightChanges[day]!;
    return {
      day,
      players,
      share: players > 0 && isLogged(sample, arm) ? returned[day]! / totalWeight : null,
    };
  });
}
