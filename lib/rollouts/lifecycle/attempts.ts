import { sum } from "d3-array";
import type { AttemptId, Rollout } from "@/lib/rollouts/rollout";

/** The players whom the game's table has in a cohort, by the attempt that placed them there. */
export type CohortSize = AttemptId & { cohort: string; players: number };

export function idOf({ phase, attempt }: AttemptId): AttemptId {
  return { phase, attempt };
}

export function isSameAttempt(a: AttemptId, b: AttemptId): boolean {
  return a.phase === b.phase && a.attempt === b.attempt;
}

export function playersOf(sizes: CohortSize[], attempt: AttemptId): number {
  return sum(sizes, (size) => (isSameAttempt(size, attempt) ? size.players : 0));
}

// Below, `attempts` are all those of every phase, by phase and then attempt.

export function latestAttempts(attempts: Rollout[]): Rollout[] {
  return attempts.filter((rollout, index) => attempts[index + 1]?.phase !== rollout.phase);
}

/** Each phase's latest attempt, except that a draft does not take the place of one that has players. */
export function attemptsInForce(attempts: Rollout[]): Rollout[] {
  return latestAttempts(attempts.filter(({ status, attempt }) => status !== "draft" || attempt === 1));
}

export function attemptInForce(attempts: Rollout[], phase: number): Rollout | undefined {
  return attemptsInForce(attempts).find((rollout) => rollout.phase === phase);
}

export function isEnrolling({ status, percentage }: Rollout): boolean {
  return status === "running" && percentage > 0;
}

type Receiver = Pick<Rollout, "phase" | "attempt" | "released">;

/**
 * The attempts whose players a rollout may enrol: its own phase's earlier ones, concluded ones of earlier phases,
 * and rolled-back ones that a person has released to it. Every other attempt holds its players.
 */
export function openTo({ phase, attempt, released }: Receiver, attempts: Rollout[]): Rollout[] {
  return attempts.filter((other) => {
    if (other.phase === phase) return other.attempt < attempt;
    if (other.status === "concluded") return other.phase < phase;
    return released.some((id) => isSameAttempt(id, other));
  });
}

/** The rolled-back attempts whose players stay in control until a person releases them to this rollout. */
export function awaitingRelease(rollout: Rollout, attempts: Rollout[]): Rollout[] {
  const open = openTo(rollout, attempts);
  return attempts.filter(
    (other) => other.status === "rolled_back" && other.phase !== rollout.phase && !open.includes(other),
  );
}
