import type { LimitName } from "@/lib/gates/limits";
import type { Interval } from "@/lib/stats/estimate";
import type { Verdict } from "@/lib/verdict";

export type Severity = "critical" | "warning";

/** "unknown" neither fires an alert nor ends one. "near" is just inside the limit or not surely past it, and does the same. */
export type State = "firing" | "near" | "clear" | "unknown";

/** The words of a reading go to the webhook, so they hold nothing of any player. */
export type Assessment = {
  state: State;
  detail: string;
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
};

/** `limit` is the one that it is judged by, and `rollsBack` lists phases. */
export type Evaluation = AlertCondition & Assessment & { limit?: LimitName; rollsBack?: number[] };

export type Alert = Omit<AlertCondition, "phase" | "level"> & {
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
  /** Newest first. */
  history: (Alert & { deliveries: Delivery[] })[];
  total: number;
  hasWebhook: boolean;
};

/** The part of its limit under which a figure must fall to recover, so that one at the limit does not flap. */
const RECOVERY_SHARE = 0.95;

export function stateAgainst(value: number, limit: number): State {
  if (value > limit) return "firing";
  return value > limit * RECOVERY_SHARE ? "near" : "clear";
}

/** For a critical condition, which can end a rollout: it fires only when its whole interval is past the limit. */
export function stateOfEstimate(value: number, [low]: Interval, limit: number): State {
  if (low > limit) return "firing";
  return value > limit * RECOVERY_SHARE ? "near" : "clear";
}

export function unknown(detail: string): Assessment {
  return { state: "unknown", detail };
}
