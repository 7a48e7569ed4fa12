import { plural } from "@/lib/format";
import type { Step } from "@/lib/rollouts/inputs";
import type { Arm, Eligibility, Rollout } from "@/lib/rollouts/rollout";

export function formatPercent(percent: number): string {
  return `${Number(percent.toFixed(2))}%`;
}

export function describeArms(arms: Arm[]): string {
  return arms.map(({ cohort, weight }) => `${cohort} ${formatPercent(weight)}`).join(", ");
}

export function describeEligibility({ chapters, activeWithinDays, newPlayersOnly }: Eligibility): string {
  const parts = [
    newPlayersOnly ? "New players" : "All players",
    chapters.length > 0 && `in chapter ${chapters.toSorted().join(" or ")}`,
    activeWithinDays !== null && `active in the last ${plural(activeWithinDays, "day")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** A step in a few words, as the history, the charts and a second editor are told of it. */
export function summariseStep(step: Step, after: Rollout): string {
  switch (step.kind) {
    case "create":
      return "Created the draft";
    case "edit":
      return "Edited the draft";
    case "discard":
      return "Discarded the draft";
    case "start":
      return `Started at ${formatPercent(after.percentage)}`;
    case "ramp":
      return `Ramped to ${formatPercent(after.percentage)}`;
    case "pause":
      return "Paused enrolment";
    case "resume":
      return "Resumed enrolment";
    case "reweight":
      return `Set the weights to ${describeArms(after.arms)}${after.origin === "game" ? ` since ${step.since ?? "the start"}` : ""}`;
    case "safeguard":
      return `Turned automatic roll-back ${step.autoRollback ? "on" : "off"}`;
    case "roll_back":
      return "Rolled back";
    case "conclude":
      return step.cohort === null ? "Concluded" : `Concluded on ${step.cohort}`;
    case "move":
      return `Moved players to ${step.cohort} by hand`;
  }
}

/** Who does the enrolling, and how widely. */
export function describeReach({ origin, percentage }: Rollout): string {
  const share = `${formatPercent(percentage)} of eligible players`;
  if (origin === "shadowboard") return share;
  return percentage === 0 ? "Assigned by the game" : `Assigned by the game, and ${share}`;
}
