import type { OneOffAlert } from "@/lib/alerts/rollbacks";
import { plural } from "@/lib/format";
import { type AttemptId, rolloutHref } from "@/lib/rollouts/rollout";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import type { ScheduledStep } from "@/lib/schedules/schedule";
import { formatDateTime } from "@/lib/time/format";

export const MAX_STEPS = 12;

export const GUARDRAIL_RULES: Record<ScheduledStep["guardrails"], string> = {
  none_failing: "None failing",
  all_passing: "Every one passing",
  ignored: "Not checked",
};

export function nameStep({ percentage }: Pick<ScheduledStep, "percentage">): string {
  return `step to ${formatPercent(percentage)}`;
}

/** For readers outside the pages, who are not told the zone elsewhere. */
export function zonedTime(at: number, timeZone: string): string {
  return `${formatDateTime(at, timeZone)} (${timeZone})`;
}

export function describeConditions(step: ScheduledStep): string {
  const conditions = [
    step.days > 0 && `${plural(step.days, "day")} at the share before`,
    step.players > 0 && plural(step.players, "measured player"),
    step.guardrails === "none_failing" && "no guardrail failing",
    step.guardrails === "all_passing" && "every guardrail passing",
    step.noCriticalAlert && "no critical alert",
    step.signedGate && "a signed gate",
    step.approval && `an ${step.approval}’s approval`,
  ].filter(Boolean);
  return conditions.length > 0 ? `Needs ${conditions.join(", ")}.` : "Needs nothing but its time.";
}

const HAPPENINGS = {
  coming: "is coming up",
  taken: "was taken",
  held: "is held",
  released: "has a new time",
  cancelled: "is called off",
};

/** What the webhook and the alerts' history are told of a step. */
export function stepEvent(
  { phase, attempt }: AttemptId,
  step: ScheduledStep,
  happening: keyof typeof HAPPENINGS,
  sentences: string[],
): OneOffAlert {
  return {
    condition: `phase-${phase}.${attempt}:step-${happening}`,
    level: happening === "held" ? "warning" : "notice",
    title: `Phase ${phase}: the ${nameStep(step)} ${HAPPENINGS[happening]}`,
    detail: sentences.join(" "),
    href: `${rolloutHref(phase)}#schedule`,
    recovery: null,
  };
}
