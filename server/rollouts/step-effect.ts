import { flatRollup, sum } from "d3-array";
import { announceEvent } from "@/db/alerts/outbox";
import type { Tx } from "@/db/database";
import { limitsInForce } from "@/db/gates/limit-revisions";
import { firstCohorts } from "@/db/rollouts/first-assignments";
import { cohortSizes } from "@/db/rollouts/present-assignments";
import { endAssignments, type NewAssignment, writeAssignments } from "@/db/rollouts/write-assignments";
import { FieldError } from "@/lib/action-result";
import { rollbackEvent } from "@/lib/alerts/rollbacks";
import { UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import { idOf, isEnrolling, isSameAttempt, openTo, playersOf } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import { movesOf, pastedRows, refuseRejected } from "@/lib/rollouts/lifecycle/placement";
import type { Preview, StepOutcome, TakenStep } from "@/lib/rollouts/lifecycle/steps";
import { allocationsOf, periodAt } from "@/lib/rollouts/measurement/splits";
import { type AttemptId, cohortsOf, isLive, type Rollout } from "@/lib/rollouts/rollout";
import { describeSampleRatio } from "@/lib/rollouts/verdicts/checks";
import { describeHandOver, describeHeld, nameAttempt } from "@/lib/rollouts/wording/lifecycle";
import { testSampleRatio } from "@/lib/stats/sample-ratio";
import { type Joining, planEnrolment, writeEnrolment } from "@/server/rollouts/enrolment";
import { auditedMoves, planPlacements, requireWriteRights } from "@/server/rollouts/place-players";

/** An entry that a step adds to some attempt's history besides its own, and that attempt as it is left. */
type Consequence = Pick<TakenStep, "kind" | "summary" | "players"> & { rollout: Rollout };

/** Everything that follows from a step. The preview shows it, and `write` does it and counts the players changed. */
export type Effect = Pick<Preview, "cohorts" | "handOvers" | "notes" | "warnings"> &
  Pick<StepOutcome, "moves"> & { consequences: Consequence[]; write: (at: number) => Promise<number> };

/** `rollout` and `attempts` are as the step leaves them. `alert` is a critical one that rolls the rollout back. */
type Situation = { rollout: Rollout; attempts: Rollout[]; alert: string | undefined };

const NO_EFFECT: Effect = {
  cohorts: [],
  handOvers: [],
  notes: [],
  warnings: [],
  consequences: [],
  write: async () => 0,
};

function byCohort(assignments: NewAssignment[]): Effect["cohorts"] {
  return flatRollup(
    assignments,
    (rows) => rows.length,
    (row) => row.phase,
    (row) => row.cohort,
  )
    .map(([phase, cohort, players]) => ({ phase, cohort, players }))
    .sort((a, b) => a.phase - b.phase || a.cohort.localeCompare(b.cohort));
}

function comingFrom(attempt: AttemptId, players: Joining[]): Joining[] {
  return players.filter(({ from }) => from && isSameAttempt(from, attempt));
}

function handingOver(
  handOvers: { from: Rollout; to: Rollout; players: number }[],
): Pick<Effect, "handOvers" | "notes" | "consequences"> {
  return {
    handOvers: handOvers.map(({ from, to, players }) => ({ from: idOf(from), to: idOf(to), players })),
    notes: handOvers.map(describeHandOver),
    consequences: handOvers.flatMap(({ from, to, players }) => [
      {
        kind: "hand_over",
        rollout: from,
        players,
        summary: `Handed players over to ${nameAttempt(to, from)}`,
      },
      { kind: "hand_over", rollout: to, players, summary: `Took players over from ${nameAttempt(from, to)}` },
    ]),
  };
}

async function enrolling(tx: Tx, { rollout, attempts }: Situation): Promise<Effect> {
  await requireWriteRights(tx);
  const { joining, held } = await planEnrolment(tx, rollout, attempts);
  const [open, sizes] = [openTo(rollout, attempts), await cohortSizes(tx, attempts)];
  const { handOvers, notes, consequences } = handingOver(
    open
      .filter((from) => playersOf(sizes, from) > 0)
      .map((from) => ({ from, to: rollout, players: comingFrom(from, joining).length })),
  );
  const leftAlone = attempts.flatMap((holder) => {
    const players = comingFrom(holder, held).length;
    return players > 0 ? describeHeld(holder, players, open.includes(holder)) : [];
  });
  return {
    ...NO_EFFECT,
    cohorts: byCohort(joining),
    handOvers,
    notes: [...notes, ...leftAlone],
    consequences: consequences.filter(({ players }) => players > 0),
    write: (at) => writeEnrolment(tx, joining, at),
  };
}

/** A policy or a trigger can spare rows without an error. */
function spared(moved: number, players: number): UserError {
  return new UserError(
    `The database moved only ${moved} of ${plural(players, "player")}, so nothing was changed. Check the policies and triggers on bayesian_ab_assignments.`,
    409,
  );
}

/** It leaves nobody in the phase in a treatment, so it also ends what the phase's earlier attempts concluded on. */
async function rollingBack(tx: Tx, { rollout, attempts, alert }: Situation): Promise<Effect> {
  await requireWriteRights(tx);
  const { phase } = rollout;
  const isTreated = (size: { phase: number; cohort: string }): boolean =>
    size.phase === phase && size.cohort !== CONTROL_COHORT;
  const sizes = await cohortSizes(tx, attempts);
  const treated = sizes.filter(isTreated);
  const players = sum(treated, (size) => size.players);
  const earlier = attempts.filter(
    (other) =>
      other.phase === phase &&
      other.attempt < rollout.attempt &&
      playersOf(other.status === "concluded" ? sizes : treated, other) > 0,
  );
  return {
    ...NO_EFFECT,
    cohorts: players > 0 ? [{ phase, cohort: CONTROL_COHORT, players }] : [],
    notes: [
      ...earlier.map(
        (other) =>
          `It also rolls back attempt ${other.attempt}, which still has ${plural(playersOf(treated, other), "player")} in a treatment.`,
      ),
      "The phase's players stay in control until a person releases them to another rollout or starts the phase again. Any who have gone on to another phase stay there.",
    ],
    consequences: earlier.map((other) => ({
      kind: "roll_back",
      rollout: { ...other, status: "rolled_back" },
      summary: `Rolled back with attempt ${rollout.attempt}`,
      players: playersOf(treated, other),
    })),
    write: async (at): Promise<number> => {
      const moved = await endAssignments(tx, { phase, cohort: CONTROL_COHORT, at, source: "rollback" });
      if (moved < players && (await cohortSizes(tx, attempts)).some(isTreated)) throw spared(moved, players);
      if (alert) await announceEvent(tx, rollbackEvent(rollout, alert, moved), at);
      return moved;
    },
  };
}

/** Those whom a later phase would enrol within seconds go to it in the same step, and the rest to `cohort`. */
async function concluding(tx: Tx, cohort: string | null, { rollout, attempts }: Situation): Promise<Effect> {
  const receivers = attempts.filter((to) => isEnrolling(to) && openTo(to, attempts).includes(rollout));
  const leaving = new Map<string, Joining>();
  for (const receiver of receivers)
    for (const player of comingFrom(rollout, (await planEnrolment(tx, receiver, attempts)).joining))
      if (!leaving.has(player.userId)) leaving.set(player.userId, player);
  const handed = [...leaving.values()];
  if (cohort !== null || handed.length > 0) await requireWriteRights(tx);

  const outsideCohort = async (): Promise<number> =>
    playersOf(
      (await cohortSizes(tx, attempts)).filter((size) => size.cohort !== cohort),
      rollout,
    );
  const staying =
    cohort === null
      ? 0
      : (await outsideCohort()) - sum(handed, ({ from }) => Number(from?.cohort !== cohort));
  const { phase, attempt } = rollout;
  return {
    ...NO_EFFECT,
    ...handingOver(
      receivers.map((to) => ({
        from: rollout,
        to,
        players: sum(handed, (player) => Number(player.phase === to.phase)),
      })),
    ),
    cohorts: [
      ...(cohort !== null && staying > 0 ? [{ phase, cohort, players: staying }] : []),
      ...byCohort(handed),
    ],
    write: async (at): Promise<number> => {
      const enrolled = handed.length > 0 ? await writeEnrolment(tx, handed, at) : 0;
      const only = { attempt, attempts };
      const moved = await endAssignments(tx, { phase, only, cohort, at, source: "conclusion" });
      if (moved < staying && (await outsideCohort()) > 0) throw spared(moved, staying);
      return enrolled + moved;
    },
  };
}

async function moving(
  tx: Tx,
  step: Extract<Step, { kind: "move" }>,
  { attempts }: Situation,
): Promise<Effect> {
  await requireWriteRights(tx);
  const placements = await planPlacements(tx, pastedRows(step.players, step.cohort, step.phase), attempts);
  refuseRejected(placements);
  const moves = movesOf(placements);
  const count = (outcome: string): number => placements.filter((row) => row.outcome === outcome).length;
  const notes = [
    count("unchanged") > 0 && `Already there: ${plural(count("unchanged"), "player")}.`,
    count("repeated") > 0 && `Listed more than once: ${plural(count("repeated"), "id")}.`,
  ];
  return {
    ...NO_EFFECT,
    cohorts: byCohort(moves),
    notes: notes.filter((note) => note !== false),
    moves: auditedMoves(moves),
    write: (at) => writeAssignments(tx, moves, { at, source: "manual" }),
  };
}

/** Weights that are declared for the past are tested at once against the players who are there. */
async function declaring(tx: Tx, { rollout, attempts }: Situation): Promise<Effect> {
  const cohorts = cohortsOf(rollout);
  const firsts = await firstCohorts(tx, rollout);
  const present = (await cohortSizes(tx, attempts)).filter((size) => isSameAttempt(size, rollout));
  const known = new Set([...firsts, ...present].map(({ cohort }) => cohort));
  const empty = cohorts.findIndex((cohort) => !known.has(cohort));
  if (empty >= 0)
    throw new FieldError(
      `arms.${empty}.cohort`,
      `nobody is in ${cohorts[empty]}: the game has assigned ${[...known].sort().join(", ")}`,
    );

  const assigned = firsts.map(({ cohort, at, players }) => ({
    players,
    arm: cohorts.indexOf(cohort),
    period: periodAt(rollout, at),
  }));
  const inArms = assigned.filter(({ arm }) => arm >= 0);
  const srm = testSampleRatio(
    cohorts,
    allocationsOf(rollout, inArms),
    (await limitsInForce(tx)).sampleRatioP,
  );
  const mismatch = `These weights do not fit the arms' sizes: ${describeSampleRatio({ srm, arms: [] })}.`;
  if (srm.alarm && rollout.autoRollback)
    throw new UserError(
      `${mismatch} Their alert would roll the phase back, so turn off auto roll-back first.`,
      409,
    );
  const outside = sum(assigned, ({ arm, players }) => (arm < 0 ? players : 0));
  return {
    ...NO_EFFECT,
    notes: outside > 0 ? [`Left out of the results for being in no arm: ${plural(outside, "player")}.`] : [],
    warnings: srm.alarm ? [`${mismatch} They raise a critical alert, and withhold the verdict.`] : [],
  };
}

async function safeguarding(tx: Tx, situation: Situation): Promise<Effect> {
  const { rollout, alert } = situation;
  if (rollout.autoRollback) await requireWriteRights(tx);
  if (isLive(rollout)) return NO_EFFECT;
  const effect = await rollingBack(tx, situation);
  const players = sum(effect.cohorts, (cohort) => cohort.players);
  return {
    ...effect,
    warnings: [`This rolls phase ${rollout.phase} back at once, and ends it. ${alert}.`],
    consequences: [
      { kind: "roll_back", rollout, players, summary: `Rolled back. ${alert}` },
      ...effect.consequences,
    ],
  };
}

/** The one place that works out what a step does, for its preview and its commit alike. */
export async function effectOf(tx: Tx, step: Step, situation: Situation): Promise<Effect> {
  const { rollout, alert } = situation;
  switch (step.kind) {
    case "start":
      if (alert && rollout.autoRollback)
        throw new UserError(
          `Phase ${step.phase} would roll itself back as soon as it started. ${alert}. Wait until that recovers, or turn off auto roll-back in the draft.`,
          409,
        );
      return enrolling(tx, situation);
    case "ramp":
    case "resume":
      return enrolling(tx, situation);
    case "release":
      return isEnrolling(rollout)
        ? enrolling(tx, situation)
        : {
            ...NO_EFFECT,
            notes: ["They can join once this rollout enrols. That step will say how many do."],
          };
    case "roll_back":
      return rollingBack(tx, situation);
    case "conclude":
      return concluding(tx, step.cohort, situation);
    case "move":
      return moving(tx, step, situation);
    case "reweight":
      return rollout.origin === "game" ? declaring(tx, situation) : NO_EFFECT;
    case "safeguard":
      return safeguarding(tx, situation);
    case "criteria":
      return {
        ...NO_EFFECT,
        notes: ["The results will say that this was changed after the start. The gate keeps its own limits."],
        warnings: rollout.autoRollback
          ? ["A guardrail that is already past its new margin will roll the phase back within seconds."]
          : [],
      };
    case "create":
    case "edit":
    case "discard":
    case "pause":
      return NO_EFFECT;
  }
}
