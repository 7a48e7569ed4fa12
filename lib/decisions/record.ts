import type { Fingerprints } from "@/lib/decisions/fingerprints";
import { ANY_SHORT_ID, ANY_UUID } from "@/lib/erasure/mentions";
import { describeRule, type ExclusionRule, rulesTouching } from "@/lib/exclusions/exclusion";
import type { GateReport } from "@/lib/gates/report";
import type { RolloutSummary } from "@/lib/rollouts/summary";
import type { Days } from "@/lib/time/format";

export const DECISIONS = ["go", "wait", "roll_back"] as const;
export type Decision = (typeof DECISIONS)[number];

export const DECISION_LABELS: Record<Decision, string> = {
  go: "Go on",
  wait: "Wait",
  roll_back: "Roll back",
};

/** The measured criteria with the exclusions applied, and with everything counted. */
export type BothWays = { rules: ExclusionRule[] } & Record<
  "applied" | "ignored",
  Pick<GateReport, "verdict" | "criteria">
>;

/** What stood behind the gate's figures. Gate 1 has no rollout. */
export type RecordEvidence = {
  period: Days;
  findings: { headline: string; detail: string }[];
  rollout: RolloutSummary | null;
};

/** All that a record shows, words included, so that it reads the same whatever else changes. */
export type DecisionDocument = {
  id: string;
  decision: Decision;
  signedBy: string;
  signedAt: string;
  reason: string;
  timeZone: string;
  simulated: boolean;
  report: Omit<GateReport, "status">;
  /** The limits, as they were worded. */
  limits: [label: string, value: string][];
  fingerprints: Fingerprints;
  /** Absent where no exclusion bore on the gate. */
  bothWays?: BothWays;
  /** Records signed by release 0.1.0 have none. */
  evidence?: RecordEvidence;
};

/** How a record compares with the present. */
export type Standing = {
  /** Any of these makes it outdated. */
  changes: string[];
  /** What could not be compared, and why. */
  unchecked: string | null;
};

export type DecisionRecord = DecisionDocument & { digest: string; standing: Standing };

/** One line for each exclusion that has come or gone since the signing. */
export function exclusionChanges(
  { report, bothWays, timeZone }: DecisionDocument,
  inForce: ExclusionRule[],
): string[] {
  if (!report.coverage || report.filters.exclusions) return [];
  const [then, now] = [bothWays?.rules ?? [], rulesTouching(inForce, report.coverage)];
  const lacking = (rules: ExclusionRule[], others: ExclusionRule[], lead: string): string[] =>
    rules
      .filter(({ id }) => !others.some((other) => other.id === id))
      .map((rule) => `${lead}: ${describeRule(rule, timeZone)}`);
  return [...lacking(now, then, "Now excluded"), ...lacking(then, now, "No longer excluded")];
}

export function recordHref(id: string): string {
  return `/gates/records/${id}`;
}

const A_PLAYER = "[a player]";

/** A record can never change, so it must hold nothing that erasing a player would have to remove. */
export function withoutPlayerIds(text: string, shortIds: string[]): string {
  return text
    .replace(ANY_UUID, A_PLAYER)
    .replace(ANY_SHORT_ID, (short) => (shortIds.includes(short.toLowerCase()) ? A_PLAYER : short));
}

const VERBS: Record<Decision, string> = { go: "go on", wait: "wait", roll_back: "roll back" };
const STATES = { pass: "passed", fail: "failed", undecided: "was undecided" };

export function decisionAnswer({ decision, signedBy, report: { gate, verdict } }: DecisionDocument): string {
  const link = (decision === "go") === (verdict === "pass") ? "when" : "although";
  return `${signedBy} decided to ${VERBS[decision]} ${link} gate ${gate} ${STATES[verdict]}.`;
}
