import type { Alert } from "@/lib/alerts/alert";
import type { Decision } from "@/lib/decisions/record";
import type { Gate } from "@/lib/gates/gates";
import type { RolloutSummary } from "@/lib/rollouts/summary";
import type { Status } from "@/lib/summaries/status";
import type { Verdict } from "@/lib/verdict";

/** A sentence, and the page with its evidence. It holds nothing of any player, since it may leave the team. */
export type Statement = { text: string; href: string; level?: Alert["level"] };

export type GateSummary = {
  gate: Gate;
  name: string;
  /** The present phase is the first whose gate the team has not left behind. */
  position: "done" | "present" | "ahead";
  verdict: Verdict;
  answer: string;
  /** The criteria and the minimum duration, by verdict. */
  checks: Record<Verdict, number>;
  /** The latest one that was signed. */
  decision: { id: string; decision: Decision; signedAt: string } | null;
};

export type NextStep = Statement & {
  /** The words of a button that leads to `href`. */
  action: string;
  /** The day from which it can be decided. `timing` says so in words, or why there is none. */
  expectedOn: string | null;
  timing: string;
};

/** Where the whole project stands. No filter applies to it. */
export type ProjectStatus = {
  answer: string;
  today: string;
  /** Null once all four gates are behind. */
  phase: Gate | null;
  gates: GateSummary[];
  /** The attempt in force of each phase that has begun. */
  rollouts: RolloutSummary[];
  findings: Statement[];
  risks: Statement[];
  next: NextStep;
  status: Status;
};

export type StatusReport = ProjectStatus & {
  /** Of the last 7 days: how the figures moved, then what happened, newest first. */
  changes: Statement[];
};
