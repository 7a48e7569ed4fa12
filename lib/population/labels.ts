import { METRIC_LABELS } from "@/lib/labels";
import type { StateMeasure } from "@/lib/population/measures";
import { SURPRISE_TIER_STARTS, type SurpriseTier } from "@/lib/state/vocabulary";

export const MEASURE_LABELS: Record<StateMeasure, string> = {
  ...METRIC_LABELS,
  skip: "Chance to skip",
  acuteStress: "Acute stress",
  chronicStress: "Chronic stress",
  tension: "Tension",
};

export const TIER_LABELS: Record<SurpriseTier, string> = {
  1: `Tier 1, under ${SURPRISE_TIER_STARTS[2]} nats`,
  2: `Tier 2, from ${SURPRISE_TIER_STARTS[2]}`,
  3: `Tier 3, from ${SURPRISE_TIER_STARTS[3]}`,
};
