import { STATE_METRICS, UNKNOWN_CHAPTER } from "@/lib/game";
import { SHARE_COLUMNS, type StateSummary } from "@/lib/population/columns";
import { GROUPINGS, GROUPS, type Group, type Grouping, groupCode } from "@/lib/population/groups";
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

export function summariseState(state: StateReading, row: { updatedAt: number; bytes: number }): StateSummary {
  const skip = valueOrNull(state.skip);
  const summary = {
    updatedAt: row.updatedAt,
    bytes: row.bytes,
    present: 1,
    archived: Number(isArchived(state)),
    damaged: Number(state.damage.length > 0),
    newerSchema: Number(state.newerSchema),
    highTension: Number(isHighTension(state)),
    overSafetyLimit: Number(isOverSafetyLimit(state)),
    chapter: valueOrNull(state.chapter) ?? UNKNOWN_CHAPTER,
    composite: compositeScore(state) ?? Number.NaN,
    skip: skip ? posteriorMean(skip) : Number.NaN,
    acuteStress: valueOrNull(state.acuteStress) ?? Number.NaN,
    chronicStress: valueOrNull(state.chronicStress) ?? Number.NaN,
    tension: valueOrNull(state.tension) ?? Number.NaN,
    negativeShare: negativeShare(state) ?? Number.NaN,
    totalMessages: valueOrNull(state.totalMessages) ?? Number.NaN,
    "tier.1": 0,
    "tier.2": 0,
    "tier.3": 0,
  } as StateSummary;

  for (const nats of valueOrNull(state.surpriseHistory) ?? []) summary[`tier.${surpriseTier(nats)}`]++;
  for (const metric of STATE_METRICS) {
    const posterior = valueOrNull(state[metric]) ?? { alpha: Number.NaN, beta: Number.NaN };
    summary[`alpha.${metric}`] = posterior.alpha;
    summary[`beta.${metric}`] = posterior.beta;
    summary[metric] = 100 * posteriorMean(posterior);
    summary[`sd.${metric}`] = 100 * posteriorSd(posterior);
  }
  for (const by of GROUPINGS) {
    const shares = sharesOf(valueOrNull(state[WEIGHTS_OF[by]]) ?? []);
    for (const [index, name] of SHARE_COLUMNS[by].entries()) summary[name] = shares[index] ?? Number.NaN;
    summary[by] = groupCode(by, groupOf(state, by));
  }
  return summary;
}
