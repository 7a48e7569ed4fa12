import type { MeasureName } from "@/lib/explore/measures";
import type { DimensionName } from "@/lib/query/dimensions";
import type { Filters } from "@/lib/view";

/** Where exploring begins. */
export type Start = Filters & {
  measure: MeasureName;
  by?: DimensionName | `${DimensionName},${DimensionName}`;
};

export const STARTING_QUESTIONS: [question: string, start: Start & { explain?: "true" }][] = [
  ["Do anxious players diverge more?", { measure: "mae", by: "mood" }],
  ["What explains the gap between the scorers?", { measure: "mae", explain: "true" }],
  [
    "Where is trust scored too low or too high?",
    { measure: "bias", metric: "trust", by: "chapter,experience" },
  ],
  ["Do the scorers agree less for some vices?", { measure: "mae", by: "vice" }],
  ["In which chapters would bosses come too early?", { measure: "premature_rate", by: "chapter" }],
  ["Is latency worse at night?", { measure: "p50", by: "hour" }],
  ["Is latency worse for long histories?", { measure: "p50", by: "experience" }],
  ["Which engagement patterns churn?", { measure: "churn", by: "pattern" }],
  ["Do newer players come back after a week?", { measure: "retention_d7", by: "joined", range: "90d" }],
  ["Are sessions getting longer in any cohort?", { measure: "messages_per_session", by: "week,cohort" }],
];
