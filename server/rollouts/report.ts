import { sum } from "d3-array";
import type { Tx } from "@/db/database";
import { cohortSizes } from "@/db/rollouts/present-assignments";
import { takenSteps } from "@/db/rollouts/taken-steps";
import { assignmentWriteProblem } from "@/db/rollouts/write-rights";
import { UserError } from "@/lib/errors";
import { parseFilters, type RawFilters, refuseOtherDimensions } from "@/lib/filters";
import { isGate } from "@/lib/gates/gates";
import {
  attemptInForce,
  awaitingRelease,
  latestAttempts,
  playersOf,
} from "@/lib/rollouts/lifecycle/attempts";
import {
  type RolloutReport,
  type RolloutsReport,
  rolloutAnswer,
  rolloutsAnswer,
} from "@/lib/rollouts/report";
import type { Details } from "@/lib/rollouts/results";
import { hasEnded, type Rollout } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { gateReport } from "@/server/gates/report";
import { detailOf, readSources, resultsOf } from "@/server/rollouts/results";
import { scheduleReport } from "@/server/schedules/report";

async function standing(
  tx: Tx,
  attempts: Rollout[],
): Promise<Pick<RolloutsReport, "present" | "writeProblem">> {
  return { present: await cohortSizes(tx, attempts), writeProblem: await assignmentWriteProblem(tx) };
}

/** `phase` and `query` are as typed. Without an attempt, it is the latest. */
export async function rolloutSummary(
  context: Context,
  phase: unknown,
  query: RawFilters = {},
): Promise<RolloutReport> {
  const filters = parseFilters(query);
  refuseOtherDimensions(filters, [], "A rollout's results");
  const { attempt } = query;
  const sources = await readSources(context);
  const attempts = sources.attempts.filter((rollout) => String(rollout.phase) === phase);
  const rollout = attempts.findLast((candidate) => !attempt || String(candidate.attempt) === attempt);
  if (!rollout) {
    const known = latestAttempts(sources.attempts).map((other) => other.phase);
    const hint =
      known.length > 0 ? `The phases with a rollout are ${known.join(", ")}.` : "No phase has one yet.";
    throw new UserError(
      attempts.length > 0 ? `Phase ${phase} has no such attempt.` : `That phase has no rollout. ${hint}`,
      404,
    );
  }

  const inForce = attemptInForce(attempts, rollout.phase) ?? rollout;
  const [{ present, writeProblem, steps }, results, gate, schedule] = await Promise.all([
    context.db.read("rollout standing", async (tx) => ({
      ...(await standing(tx, sources.attempts)),
      steps: await takenSteps(tx, { phase: rollout.phase }),
    })),
    resultsOf(context, filters.exclusions ? { ...rollout, withExcluded: true } : rollout, sources),
    isGate(rollout.phase) && rollout === inForce
      ? gateReport(context, rollout.phase, { exclusions: filters.exclusions })
      : null,
    scheduleReport(context, rollout),
  ]);
  const inPhase = present.filter((size) => size.phase === rollout.phase);
  return {
    answer: rolloutAnswer(results.advice, gate),
    ...results,
    attempts: attempts.length,
    inForce,
    gate,
    schedule,
    steps: steps.filter((step) => step.attempt === rollout.attempt),
    present: inPhase.filter((size) => size.attempt === rollout.attempt),
    inOtherAttempts: inPhase.filter((size) => size.attempt !== rollout.attempt),
    awaitingRelease: sum(awaitingRelease(rollout, sources.attempts), (other) => playersOf(present, other)),
    writeProblem,
    status: sources.status,
  };
}

/** With the details that the page leaves to its tabs. The trends take longest, and come only with `trends`. */
export async function rolloutReport(
  context: Context,
  phase: unknown,
  query: RawFilters = {},
): Promise<RolloutReport & Details> {
  const summary = await rolloutSummary(context, phase, query);
  const wantsTrends = query.trends !== undefined && query.trends !== "false";
  return {
    ...summary,
    scoring: await detailOf(context, "scoring", summary),
    trends: wantsTrends ? await detailOf(context, "trends", summary) : null,
  };
}

/** The latest attempt of every phase, the highest phase first. */
export async function rolloutsReport(context: Context): Promise<RolloutsReport> {
  const sources = await readSources(context);
  const { present, writeProblem } = await context.db.read("rollout standing", (tx) =>
    standing(tx, sources.attempts),
  );
  const rollouts = await Promise.all(
    latestAttempts(sources.attempts)
      .reverse()
      .map(async (rollout) => {
        const { advice, arms } = await resultsOf(context, rollout, sources);
        const schedule = hasEnded(rollout) ? null : await scheduleReport(context, rollout);
        return { rollout, advice, players: sum(arms, (arm) => arm.players), schedule };
      }),
  );
  return { answer: rolloutsAnswer(rollouts), rollouts, present, writeProblem, status: sources.status };
}
