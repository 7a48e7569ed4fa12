import { groups } from "d3-array";
import { formatCount, plural } from "@/lib/format";
import { asList } from "@/lib/phrases";
import type { CohortSize } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import type { Arm, AttemptId, Eligibility, Rollout, RolloutStatus } from "@/lib/rollouts/rollout";

export const STATUS_LABELS: Record<RolloutStatus, string> = {
  draft: "Draft",
  running: "Running",
  paused: "Paused",
  rolled_back: "Rolled back",
  concluded: "Concluded",
};

export function formatPercent(percent: number): string {
  return `${Number(percent.toFixed(2))}%`;
}

export function describeArms(arms: Arm[]): string {
  return arms.map(({ cohort, weight }) => `${cohort} ${formatPercent(weight)}`).join(", ");
}

export function describeEligibility({
  chapters,
  activeWithinDays,
  newPlayersOnly,
  segment,
}: Eligibility): string {
  const parts = [
    newPlayersOnly ? "New players" : "All players",
    segment !== undefined && `of the segment “${segment}”`,
    chapters.length > 0 && `in chapter ${chapters.toSorted().join(" or ")}`,
    activeWithinDays !== null && `active in the last ${plural(activeWithinDays, "day")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Seen from another attempt of the same phase, its number is enough. */
export function nameAttempt({ phase, attempt }: AttemptId, seenFrom?: AttemptId): string {
  if (seenFrom?.phase === phase) return `attempt ${attempt}`;
  return attempt === 1 ? `phase ${phase}` : `phase ${phase} (attempt ${attempt})`;
}

type HandOver = { from: Rollout; to: Rollout; players: number };

export function describeHandOver({ from, to, players }: HandOver): string {
  const giver = nameAttempt(from, to);
  const whose = from.status === "rolled_back" ? `the rolled-back ${giver}` : giver;
  return `Phase ${to.phase} takes over ${plural(players, "player")} from ${whose} now, and any others within its share as they become eligible.`;
}

/** Why a rollout leaves eligible players with another attempt. One that `isOpen` keeps only those placed by hand. */
export function describeHeld(holder: Rollout, players: number, isOpen: boolean): string {
  const [name, count] = [nameAttempt(holder), plural(players, "eligible player")];
  if (isOpen) return `Left alone for being placed by hand after ${name} ended: ${count}.`;
  return holder.status === "rolled_back"
    ? `Left in control since ${name} was rolled back, until you release them: ${count}.`
    : `Left alone for being in ${name}: ${count}.`;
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
    case "release":
      return `Released the rolled-back players of ${asList(after.released.map((id) => nameAttempt(id)))}`;
    case "reweight":
      return `Set the weights to ${describeArms(after.arms)}${after.origin === "game" ? ` since ${step.since ?? "the start"}` : ""}`;
    case "criteria": {
      if (!after.criteria) return "Went back to the gate's goal and guardrails";
      const margins = Object.entries(after.criteria.margins).map(([name, margin]) => `${name} ${margin}`);
      return `Changed the goal to ${after.criteria.goal ?? "none"} and the margins to ${asList(margins)}`;
    }
    case "safeguard":
      return `Turned automatic roll-back ${step.autoRollback ? "on" : "off"}${after.status === "rolled_back" ? ", which rolled the phase back" : ""}`;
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

/** Empty if they have no players. */
export function describeOtherAttempts(sizes: CohortSize[]): string {
  return groups(sizes, ({ attempt }) => attempt)
    .map(([attempt, cohorts]) => {
      const counts = cohorts.map(({ cohort, players }) => `${formatCount(players)} in ${cohort}`);
      return `Attempt ${attempt} has ${asList(counts)}.`;
    })
    .join(" ");
}
