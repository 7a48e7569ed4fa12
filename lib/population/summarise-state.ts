import { STATE_METRICS, UNKNOWN_CHAPTER } from "@/lib/game";
import { SHARE_COLUMNS, type StateSummary } from "@/lib/population/columns";
import { GROUPINGS, GROUPS, type Group, type Grouping } from "@/lib/population/groups";
import {
  compositeScore,
  dominantOf,
  isArchived,
  isHighTension,
  isOverSafetyLimit,
  moodOf,
  negativeShare,
  posteriorMean,
  posteriorSd,
  surpriseTier,
} from "@/lib/state/derived";
import type { StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";
import { SURPRISE_TIERS } from "@/lib/state/vocabulary";
import { sharesOf } from "@/lib/state/weights";

/** Which of a state's weights each grouping describes. */
export const WEIGHTS_OF = {
  mood: "moodBelief",
  pattern: "engagement",
  timing: "timing",
  vice: "vice",
  emotion: "playerEmotion",
} as const satisfies Record<Grouping, keyof StateReading>;

function groupOf(state: StateReading, by: Grouping): Group {
  if (by === "mood") return moodOf(state);
  const weights = valueOrNull(state[WEIGHTS_OF[by]]);
  return weights ? dominantOf<Group>(GROUPS[by], weights) : "missing";
}

export function summariseState(
  state: StateReading,
  { createdAt, updatedAt, bytes }: { createdAt: number; updatedAt: number; bytes: number },
): StateSummary {
  const skip = valueOrNull(state.skip);
  const summary = {
    createdAt,
    updatedAt,
    bytes,
    archived: isArchived(state),
    damaged: state.damage.length > 0,
    newerSchema: state.newerSchema,
    highTension: isHighTension(state),
    overSafetyLimit: isOverSafetyLimit(state),
    chapter: valueOrNull(state.chapter) ?? UNKNOWN_CHAPTER,
    composite: compositeScore(state),
    skip: skip && posteriorMean(skip),
    acuteStress: valueOrNull(state.acuteStress),
    chronicStress: valueOrNull(state.chronicStress),
    tension: valueOrNull(state.tension),
    negativeShare: negativeShare(state),
  } as StateSummary;

  const tiers = (valueOrNull(state.surpriseHistory) ?? []).map(surpriseTier);
  for (const tier of SURPRISE_TIERS) summary[`tier_${tier}`] = tiers.filter((each) => each === tier).length;
  for (const metric of STATE_METRICS) {
    const posterior = valueOrNull(state[metric]);
    summary[`alpha_${metric}`] = posterior?.alpha ?? null;
    summary[`beta_${metric}`] = posterior?.beta ?? null;
    summary[metric] = posterior && 100 * posteriorMean(posterior);
    summary[`sd_${metric}`] = posterior && 100 * posteriorSd(posterior);
  }
  for (const by of GROUPINGS) {
    const shares = sharesOf(valueOrNull(state[WEIGHTS_OF[by]]) ?? []);
    for (const [index, name] of SHARE_COLUMNS[by].entries()) summary[name] = shares[index] ?? null;
    summary[by] = groupOf(state, by);
  }
  return summary;
}
