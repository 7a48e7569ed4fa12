import { DateTime } from "luxon";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { isSameCriteria } from "@/lib/rollouts/criteria";
import { awaitingRelease, idOf } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import { allows } from "@/lib/rollouts/lifecycle/steps";
import { type Arm, cohortsOf, equalArms, hasEnded, type Rollout, type Split } from "@/lib/rollouts/rollout";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import type { Clock } from "@/lib/time/period";

type StepOf<Kind> = Extract<Step, { kind: Kind }>;

function defined(
  step: StepOf<"create" | "edit">,
): Pick<
  Rollout,
  "hypothesis" | "arms" | "splits" | "eligibility" | "percentage" | "autoRollback" | "criteria"
> {
  const { hypothesis, arms, eligibility, percentage, autoRollback, criteria = null } = step;
  return {
    hypothesis,
    arms,
    splits: [{ from: null, arms }],
    eligibility,
    percentage,
    autoRollback,
    criteria,
  };
}

export function draftRollout(
  step: StepOf<"create">,
  earlier: Rollout | undefined,
  salt: string,
  afterEntry: number,
): Rollout {
  if (earlier && !hasEnded(earlier))
    throw new FieldError("phase", `phase ${step.phase} already has a rollout that has not ended`);
  return {
    ...defined(step),
    phase: step.phase,
    attempt: (earlier?.attempt ?? 0) + 1,
    version: (earlier?.version ?? 0) + 1,
    origin: "shadowboard",
    status: "draft",
    salt,
    criteriaChangedAt: null,
    released: [],
    startedAt: null,
    endedAt: null,
    afterEntry,
    lastEntry: null,
  };
}

function requireSameArms(rollout: Rollout, arms: Arm[]): void {
  const [known, given] = [cohortsOf(rollout), cohortsOf({ arms })];
  if (known.length !== given.length || known.some((cohort) => !given.includes(cohort)))
    throw new FieldError("arms.0.cohort", `the arms stay as they are: ${known.join(", ")}`);
}

/** Our own weights change from now on. The game's are a statement about the past, which may also name its arms. */
function splitsAfter(
  rollout: Rollout,
  { arms, since }: StepOf<"reweight">,
  { now, timeZone }: Clock,
): Split[] {
  const isStatement = rollout.origin === "game";
  if (isStatement && since === null) return [{ from: null, arms }];
  requireSameArms(rollout, arms);
  const from = isStatement && since ? DateTime.fromISO(since, { zone: timeZone }).toMillis() : now;
  if (from > now) throw new FieldError("since", "cannot lie in the future");
  const earlier =
    rollout.splits.length > 0 ? rollout.splits : [{ from: null, arms: equalArms(cohortsOf(rollout)) }];
  return [...earlier.filter((split) => split.from === null || split.from < from), { from, arms }];
}

/** `lastEntry` is the history's newest, and `alert` a critical one that concerns the rollout. */
type Circumstances = { clock: Clock; attempts: Rollout[]; lastEntry: number; alert: string | undefined };

function changes(
  rollout: Rollout,
  step: Exclude<Step, { kind: "create" }>,
  { clock, attempts, lastEntry, alert }: Circumstances,
): Partial<Rollout> {
  switch (step.kind) {
    case "edit":
      return defined(step);
    case "start":
      // Whoever was placed in the phase while this was a draft belongs to the attempt before it.
      return {
        status: "running",
        startedAt: clock.now,
        ...(rollout.attempt > 1 && { afterEntry: lastEntry }),
      };
    case "ramp":
      if (step.percentage === rollout.percentage)
        throw new FieldError("percentage", "is the percentage already");
      return { percentage: step.percentage };
    case "pause":
      return { status: "paused" };
    case "resume":
      return { status: "running" };
    case "release": {
      const waiting = awaitingRelease(rollout, attempts).map(idOf);
      if (waiting.length === 0)
        throw new UserError("No rolled-back players are waiting to be released.", 409);
      return { released: [...rollout.released, ...waiting] };
    }
    case "reweight":
      return { arms: step.arms, splits: splitsAfter(rollout, step, clock) };
    case "criteria":
      if (isSameCriteria(step.criteria, rollout.criteria))
        throw new FieldError("criteria.goal", "the goal and the guardrails are these already");
      return { criteria: step.criteria, criteriaChangedAt: clock.now };
    case "safeguard":
      return step.autoRollback && alert
        ? { autoRollback: true, status: "rolled_back", endedAt: clock.now }
        : { autoRollback: step.autoRollback };
    case "roll_back":
      return { status: "rolled_back", endedAt: rollout.endedAt ?? clock.now };
    case "conclude":
      if (step.cohort !== null && !cohortsOf(rollout).includes(step.cohort))
        throw new FieldError("cohort", "is not an arm of this rollout");
      return { status: "concluded", endedAt: clock.now };
    case "discard":
    case "move":
      return {};
  }
}

/** The rollout as a step leaves it. */
export function advance(
  rollout: Rollout,
  step: Exclude<Step, { kind: "create" }>,
  circumstances: Circumstances,
): Rollout {
  if (!allows(rollout, step.kind)) {
    const status = STATUS_LABELS[rollout.status].toLowerCase();
    throw new UserError(`Phase ${rollout.phase} cannot take this step: its status is ${status}.`, 409);
  }
  return { ...rollout, ...changes(rollout, step, circumstances), version: rollout.version + 1 };
}
