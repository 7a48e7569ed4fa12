import { randomBytes } from "node:crypto";
import type { Tx } from "@/db/database";
import { databaseTime } from "@/db/rollouts/begin-change";
import { historyHeads } from "@/db/rollouts/read-history";
import { takenSteps } from "@/db/rollouts/taken-steps";
import { UserError } from "@/lib/errors";
import { advance, draftRollout } from "@/lib/rollouts/advance";
import type { Step } from "@/lib/rollouts/inputs";
import type { Rollout } from "@/lib/rollouts/rollout";
import { formatDateTime } from "@/lib/time/format";
import { type Effect, effectOf } from "@/server/rollouts/step-effect";

export type PlannedStep = { before: Rollout | null; after: Rollout; effect: Effect; at: number };

async function conflict(tx: Tx, phase: number, basedOn: number, timeZone: string): Promise<UserError> {
  const steps = await takenSteps(tx, { phase });
  const seen = steps.findIndex(({ version }) => version <= basedOn);
  const since = steps
    .slice(0, seen < 0 ? undefined : Math.max(1, seen))
    .reverse()
    .map(
      ({ summary, actor, at, reason }) =>
        `${summary}, by ${actor} on ${formatDateTime(at, timeZone)} (“${reason}”).`,
    );
  if (since.length === 0) return new UserError(`Phase ${phase} has no rollout.`, 404);
  return new UserError(
    `Nothing was done, because phase ${phase} changed while you were working. ${since.join(" ")}`,
    409,
  );
}

/** Works out a step without taking it. `rollouts` come from `beginChange`. */
export async function planStep(
  tx: Tx,
  step: Step,
  rollouts: Rollout[],
  timeZone: string,
): Promise<PlannedStep> {
  const before = rollouts.find(({ phase }) => phase === step.phase);
  const at = await databaseTime(tx);
  if (step.kind === "create") {
    const after = draftRollout(
      step,
      before,
      randomBytes(8).toString("hex"),
      (await historyHeads(tx)).lastEntry,
    );
    return { before: null, after, effect: await effectOf(tx, step, after, rollouts), at };
  }
  if (before?.version !== step.basedOn) throw await conflict(tx, step.phase, step.basedOn, timeZone);
  const after = advance(before, step, { now: at, timeZone });
  return { before, after, effect: await effectOf(tx, step, after, rollouts), at };
}
