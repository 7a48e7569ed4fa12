import type { StateColumns } from "@/lib/population/columns";
import { keysWhere } from "@/lib/population/player-states";
import { recordOf } from "@/lib/records";
import type { ArmStates } from "@/lib/rollouts/results";
import { MOOD_GROUPS, PATTERN_GROUPS } from "@/lib/state/vocabulary";
import { type Sequence, sequentialInterval } from "@/lib/stats/confidence-sequence";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";
import type { Measure } from "@/lib/stats/measure";
import { addToRatio, measureRatio, noRatioSums } from "@/lib/stats/ratio";
import { addPowers, measureSpread, noPowerSums } from "@/lib/stats/spread";

function countBy<Group extends string>(
  groups: readonly Group[],
  column: Uint8Array,
  keys: Int32Array,
): Record<Group, number> {
  const counts = new Uint32Array(groups.length);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    counts[column[key]!]!++;
  }
  return recordOf(groups, (_, index) => counts[index]!);
}

function crisisShare(columns: StateColumns, keys: Int32Array, sequence: Sequence): Estimate {
  const [calm, second, third] = [columns["tier.1"], columns["tier.2"], columns["tier.3"]];
  const sums = noRatioSums();
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    addToRatio(sums, second[key]! + third[key]!, calm[key]! + second[key]! + third[key]!);
  }

  const share = measureRatio(sums);
  if (share.status === "absent") return noEstimate(share.reason);
  if (share.status === "imprecise") return { value: share.value, interval: null, reason: share.reason };
  if (share.variance === 0) return { value: share.value, interval: null, reason: "no variance" };
  const [low, high] = sequentialInterval(share.value, share.variance, share.players, sequence);
  return { value: share.value, interval: [Math.max(0, low), Math.min(1, high)] };
}

/** `keys` are players who have a state. Until one has `messages` in the rollout, their surprises predate it. */
export function armStates(
  cohort: string,
  columns: StateColumns,
  keys: Int32Array,
  messages: Uint32Array,
  sequence: Sequence,
): ArmStates {
  return {
    cohort,
    moods: countBy(MOOD_GROUPS, columns.mood, keys),
    engagement: countBy(PATTERN_GROUPS, columns.pattern, keys),
    crisisShare: crisisShare(
      columns,
      keysWhere(keys, (key) => messages[key]! > 0),
      sequence,
    ),
  };
}

export function skipSpread({ skip }: StateColumns, keys: Int32Array): Measure {
  const sums = noPowerSums();
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    if (!Number.isNaN(skip[key])) addPowers(sums, skip[key]!);
  }
  return measureSpread(sums);
}
