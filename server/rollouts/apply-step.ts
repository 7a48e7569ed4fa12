import { auditEntryByKey } from "@/db/audit";
import type { Tx, WorkOptions } from "@/db/database";
import { historyMark } from "@/db/rollouts/seen-cohorts";
import { deleteRollout, saveRollout } from "@/db/rollouts/stored-rollouts";
import { recordStep } from "@/db/rollouts/taken-steps";
import { isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import type { ConfirmedStep } from "@/lib/rollouts/lifecycle/inputs";
import { type Applied, type StepOutcome, settingsOf } from "@/lib/rollouts/lifecycle/steps";
import { hasEnded } from "@/lib/rollouts/rollout";
import { summariseStep } from "@/lib/rollouts/wording/lifecycle";
import type { RolloutChange } from "@/lib/schedules/schedule";
import type { PlannedStep } from "@/server/rollouts/plan-step";
import { followStep } from "@/server/schedules/follow";

/** A statement may write every player's assignment, or wait for another that does. */
export const ROLLOUT_STEP: WorkOptions = { timeoutMs: 60_000 };

/** What the step with this key did, if it has been taken. Hold the lock, or a twin may still be under way. */
export async function appliedBefore(tx: Tx, key: string): Promise<Applied | undefined> {
  const outcome = (await auditEntryByKey(tx, key))?.after as StepOutcome | undefined;
  return outcome && { summary: outcome.summary, players: outcome.players, version: outcome.version };
}

/** Brings the rollout's schedule in line with a step. */
export type Follow = (tx: Tx, change: RolloutChange, applied: Applied) => Promise<void>;

export async function applyStep(
  tx: Tx,
  step: ConfirmedStep,
  { before, after, effect, at }: PlannedStep,
  { actor, gate, follow = followStep }: { actor: string; gate?: StepOutcome["gate"]; follow?: Follow },
): Promise<Applied> {
  const applied = {
    summary: summariseStep(step, after),
    players: await effect.write(at),
    version: after.version,
  };
  const lastEntry = after.lastEntry ?? (hasEnded(after) ? (await historyMark(tx)).lastEntry : null);
  if (step.kind === "discard") await deleteRollout(tx, after);
  else await saveRollout(tx, { ...after, lastEntry });

  const { phase, kind, reason, key } = step;
  await recordStep(tx, {
    ...{ phase, kind, at, actor, reason, key },
    before: before && settingsOf(before),
    after: { ...settingsOf(after), ...applied, gate, moves: effect.moves },
  });
  for (const { rollout, kind, ...outcome } of effect.consequences) {
    const left = { ...rollout, version: rollout.phase === phase ? after.version : rollout.version + 1 };
    if (!isSameAttempt(left, after)) await saveRollout(tx, left);
    await recordStep(tx, {
      ...{ phase: left.phase, kind, at, actor, reason },
      before: null,
      after: { ...settingsOf(left), ...outcome },
    });
  }
  await follow(tx, { kind, before, after, at }, applied);
  return applied;
}
