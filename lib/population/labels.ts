import { METRIC_LABELS } from "@/lib/labels";
import type { StateMeasure } from "@/lib/population/measures";
import type { SurpriseTier } from "@/lib/state/vocabulary";

export const MEASURE_LABELS: Record<StateMeasure, string> = {
  ...METRIC_LABELS,
  skip: "Chance to skip",
  acuteStress: "Acute stress",
  chronicStress: "Chronic stress",
  tension: "Tension",
};

export const TIER_LABELS: Record<SurpriseTier, string> = {
  1: "Tier 1: ordinary",
  2: "Tier 2: unexpected",
  3: "Tier 3: very unexpected",
};
