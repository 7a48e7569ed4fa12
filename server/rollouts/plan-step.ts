import { hash, randomBytes } from "node:crypto";
import { lock, type Tx } from "@/db/database";
import { limitsInForce } from "@/db/gates/limit-revisions";
import { databaseTime } from "@/db/rollouts/begin-change";
import { listOutcomes } from "@/db/rollouts/measurement-settings";
import { historyMark } from "@/db/rollouts/seen-cohorts";
import { takenSteps } from "@/db/rollouts/taken-steps";
import { SERVER_ACTOR } from "@/lib/access/actors";
import { UserError } from "@/lib/errors";
import { gateCriteria, isSameCriteria, refuseUnknownOutcomes } from "@/lib/rollouts/criteria";
import { advance, draftRollout } from "@/lib/rollouts/lifecycle/advance";
import { attemptInForce, isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import type { Rollout } from "@/lib/rollouts/rollout";
import { formatDateTime } from "@/lib/time/format";
import { type Effect, effectOf } from "@/server/rollouts/step-effect";
import { requireSegment } from "@/server/segments/eligible";

export type PlannedStep = {
  before: Rollout | null;
  after: Rollout;
  effect: Effect;
  at: number;
  basis: string;
};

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

/** A pause or a roll-back is not refused because the schedule took a step while its dialog was open. */
async function overridesSchedule(
  tx: Tx,
  { kind, phase, basedOn }: Exclude<Step, { kind: "create" }>,
): Promise<boolean> {
  if (kind !== "pause" && kind !== "roll_back") return false;
  const since = (await takenSteps(tx, { phase })).filter(
    (step) => step.version > basedOn && step.kind !== "schedule",
  );
  return since.length > 0 && since.every((step) => step.actor === SERVER_ACTOR && step.status === "running");
}

/** `attempts` come from `beginChange`. `alert` is a critical one that concerns the step's phase. */
type Setting = { attempts: Rollout[]; alert: string | undefined; timeZone: string };

/** The steps on players go to the attempt that has them, even when a draft has been created since. */
function targetOf({ kind, phase }: Step, attempts: Rollout[]): Rollout | undefined {
  return kind === "roll_back" || kind === "move"
    ? attemptInForce(attempts, phase)
    : attempts.findLast((rollout) => rollout.phase === phase);
}

/** What an effect rests on beyond its own phase. Counts are no part of it, since the game changes them all the time. */
function basisOf({ released }: Rollout, { handOvers, warnings }: Effect, attempts: Rollout[]): string {
  const parties = attempts
    .filter((rollout) =>
      handOvers.some(({ from, to }) => isSameAttempt(from, rollout) || isSameAttempt(to, rollout)),
    )
    .map(({ phase, attempt, version }) => [phase, attempt, version]);
  return hash("sha256", JSON.stringify([parties, released, warnings.length]));
}

/** Criteria that equal the gate's are stored as none, so that they go on following its limits. */
async function withCheckedCriteria(tx: Tx, step: Step): Promise<Step> {
  if (!("criteria" in step) || !step.criteria) return step;
  // So that none of them is removed meanwhile.
  await lock(tx, "outcomes");
  refuseUnknownOutcomes(step.criteria, await listOutcomes(tx));
  const isDefault = isSameCriteria(step.criteria, gateCriteria(step.phase, await limitsInForce(tx)));
  return isDefault ? { ...step, criteria: null } : step;
}

/** Works out a step without taking it. */
export async function planStep(
  tx: Tx,
  typed: Step,
  { attempts, alert, timeZone }: Setting,
): Promise<PlannedStep> {
  const step = await withCheckedCriteria(tx, typed);
  const target = targetOf(step, attempts);
  const [at, { lastEntry }] = [await databaseTime(tx), await historyMark(tx)];
  const plan = async (before: Rollout | null, after: Rollout): Promise<PlannedStep> => {
    const left = attempts.map((rollout) => (rollout === before ? after : rollout));
    const effect = await effectOf(tx, step, { rollout: after, attempts: left, alert });
    return { before, after, effect, at, basis: basisOf(after, effect, attempts) };
  };
  if ("eligibility" in step) await requireSegment(tx, step.eligibility);
  if (step.kind === "create")
    return plan(null, draftRollout(step, target, randomBytes(8).toString("hex"), lastEntry));
  if (!target || (target.version !== step.basedOn && !(await overridesSchedule(tx, step))))
    throw await conflict(tx, step.phase, step.basedOn, timeZone);
  return plan(target, advance(target, step, { clock: { now: at, timeZone }, attempts, lastEntry, alert }));
}
