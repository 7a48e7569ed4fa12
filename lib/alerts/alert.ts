import type { StoredRule } from "@/lib/alerts/rule";
import type { Silence } from "@/lib/alerts/silence";
import type { LimitName } from "@/lib/gates/limits";
import type { Verdict } from "@/lib/verdict";

export type Severity = "critical" | "warning";

/** "unknown" neither fires an alert nor ends one. "near" is just inside the limit or not surely past it, and does the same. */
export type State = "firing" | "near" | "clear" | "unknown";

/** The words of a reading go to the webhook, so they hold nothing of any player. */
export type Assessment = {
  state: State;
  detail: string;
  value?: number;
  /** A guardrail's, as its rollout gives it. */
  verdict?: Verdict;
};

export type AlertCondition = {
  /** Names the condition for as long as it is watched. */
  condition: string;
  level: Severity;
  title: string;
  href: string;
  /** Set when it concerns one rollout only. */
  phase?: number;
  /** False for a critical one that rolls nothing back, even a rollout that opted in. */
  mayRollBack?: boolean;
};

/** `limit` is the setting that it is judged by, `threshold` what its `value` is held against, and `rollsBack` lists phases. */
export type Evaluation = AlertCondition &
  Assessment & { limit?: LimitName; threshold?: number; rollsBack?: number[] };

export type Alert = Omit<AlertCondition, "phase" | "level" | "mayRollBack"> & {
  id: number;
  /** A notice tells of something that went as planned. */
  level: Severity | "notice";
  detail: string;
  firedAt: Date;
  recoveredAt: Date | null;
  recovery: string | null;
  limitChanged: boolean;
};

export type AlertEvent = "firing" | "recovery";

export type Delivery = {
  event: AlertEvent;
  state: "pending" | "delivered" | "abandoned";
  attempts: number;
  failure: string | null;
};

export type AlertsReport = {
  answer: string;
  checkedAt: Date | null;
  readings: Evaluation[];
  firing: Alert[];
  /** Those that admins made. */
  rules: StoredRule[];
  /** Those in force. */
  silences: Silence[];
  /** Newest first. */
  history: (Alert & { deliveries: Delivery[] })[];
  total: number;
  hasWebhook: boolean;
};

/** How far inside its limit a figure must be to recover, as a part of `size`, so that one at the limit does not flap. */
const RECOVERY_MARGIN = 0.05;

export function stateAgainst(value: number, limit: number, size = limit): State {
  if (value > limit) return "firing";
  return value > limit - size * RECOVERY_MARGIN ? "near" : "clear";
}

export function unknown(detail: string): Assessment {
  return { state: "unknown", detail };
}
