import { formatCount, formatPoints } from "@/lib/format";
import { asList } from "@/lib/phrases";

export const NEAR_MISS_POINTS = 1;
/** A player is still active in a chapter if their last message was in it, at most this long before the view's end. */
export const PENDING_DAYS = 7;

/** Which scorers reached a chapter's threshold. */
export type BossOutcome = "premature" | "missed" | "both" | "neither";
export type Disagreement = "premature" | "missed";

export const CASE_LABELS = { nearMiss: "Near miss", pending: "Pending", settled: "Settled" };
type CaseKind = keyof typeof CASE_LABELS;

/** `distance` is how many points the other scorer's peak fell short. It is null if that had too few messages to confirm any. */
export type ThresholdCase = {
  userId: string;
  chapter: number;
  outcome: Disagreement;
  kind: CaseKind;
  distance: number | null;
};

export type ThresholdCases = {
  counts: { outcome: Disagreement; kind: CaseKind; cases: number; medianDistance: number | null }[];
  /** Of each outcome, the furthest. */
  cases: ThresholdCase[];
};

/** Such as "37 came within a point, 12 are pending (typically 2.1 points short) and 20 are settled (…)". */
export function describeCases(counts: ThresholdCases["counts"], wanted: Disagreement): string {
  const own = counts.filter(({ outcome }) => outcome === wanted);
  return asList(
    own.map(({ kind, cases, medianDistance }) => {
      const count = `${formatCount(cases)} ${cases === 1 ? "is" : "are"}`;
      if (kind === "nearMiss")
        return `${count} ${cases === 1 ? "a near miss" : "near misses"} (within a point)`;
      return `${count} ${kind}${medianDistance === null ? "" : ` (a median ${formatPoints(medianDistance)} points short)`}`;
    }),
  );
}
