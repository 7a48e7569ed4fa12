import { frozenResultsOf } from "@/db/rollouts/frozen-results";
import { readRolloutSums } from "@/db/rollouts/member-sums";
import { membersOf, readEnrolled } from "@/db/rollouts/members";
import type { Limits } from "@/lib/gates/limits";
import { attemptInForce } from "@/lib/rollouts/lifecycle/attempts";
import { calendarFor } from "@/lib/rollouts/measurement/calendar";
import { measureRollout } from "@/lib/rollouts/measurement/measure";
import type { Measurements, RolloutResults } from "@/lib/rollouts/results";
import { hasEnded, isLive, type Rollout } from "@/lib/rollouts/rollout";
import { judgeRollout } from "@/lib/rollouts/verdicts/judge";
import type { Status } from "@/lib/summaries/status";
import { type Context, clockOf } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { type Rollouts, readRollouts } from "@/server/rollouts/find";
import { readStatus } from "@/server/summaries/status";

/** What every rollout's results are judged with. */
type Setting = { status: Status; limits: Limits };

export async function measure(
  { context, copy, status }: Sources,
  rollout: Rollout,
  limits: Limits,
): Promise<Measurements> {
  const enrolled = await readEnrolled(copy, rollout);
  const calendar = calendarFor(enrolled.firstStart, rollout.endedAt, status, clockOf(context));
  const sums = await readRolloutSums(copy, { ...rollout, members: membersOf(rollout), calendar });
  return measureRollout(rollout, enrolled, sums, calendar, limits);
}

export async function readSources(context: Context): Promise<Setting & Rollouts> {
  const [rollouts, status, limits] = await Promise.all([
    readRollouts(context),
    readStatus(context),
    currentLimits(context),
  ]);
  return { ...rollouts, status, limits };
}

export async function resultsOf(
  context: Context,
  rollout: Rollout,
  { status, limits }: Setting,
): Promise<RolloutResults> {
  const frozen =
    hasEnded(rollout) && !rollout.withExcluded
      ? await context.db.read("frozen results", (tx) => frozenResultsOf(tx, rollout))
      : undefined;
  const measured =
    frozen?.measurements ??
    (await cached(context, ["rollout", rollout, limits], (sources) => measure(sources, rollout, limits)));
  return judgeRollout(rollout, measured, {
    limits,
    frozenAt: frozen?.frozenAt.getTime() ?? null,
    isBackfilling: !frozen && status.backfill !== null,
  });
}

/** The results of a phase's attempt in force, or null if it has none. */
export async function rolloutResults(
  context: Context,
  phase: number,
  withExcluded?: boolean,
): Promise<RolloutResults | null> {
  const sources = await readSources(context);
  const rollout = attemptInForce(sources.attempts, phase);
  return rollout ? resultsOf(context, withExcluded ? { ...rollout, withExcluded } : rollout, sources) : null;
}

export async function liveResults(context: Context): Promise<RolloutResults[]> {
  const sources = await readSources(context);
  return Promise.all(sources.attempts.filter(isLive).map((rollout) => resultsOf(context, rollout, sources)));
}
