import { frozenResultsOf } from "@/db/rollouts/frozen-results";
import type { Limits } from "@/lib/gates/limits";
import { attemptInForce } from "@/lib/rollouts/lifecycle/attempts";
import { MEASURED_PARTS, measureRollout } from "@/lib/rollouts/measure";
import type { Measurements, RolloutResults } from "@/lib/rollouts/results";
import { hasEnded, isLive, type Rollout } from "@/lib/rollouts/rollout";
import { judgeRollout } from "@/lib/rollouts/verdicts/judge";
import type { Status } from "@/lib/summaries/status";
import { type Context, clockOf, shared } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { inSteps } from "@/server/in-steps";
import { oneCopy } from "@/server/one-copy";
import { readStates } from "@/server/population/read-states";
import { type Rollouts, readRollouts } from "@/server/rollouts/find";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

type Sources = { history: Rollouts["history"]; status: Status; limits: Limits };

async function build(
  context: Context,
  rollout: Rollout,
  { history, status, limits }: Sources,
): Promise<Measurements> {
  const [slices, { columns }] = await Promise.all([
    readSlices(context, ALL_TIME, MEASURED_PARTS),
    readStates(context),
  ]);
  const evidence = { history: history.entries, slices, states: columns, status, clock: clockOf(context) };
  return inSteps(measureRollout(rollout, evidence, limits), context.givesWay);
}

export const measure = oneCopy("measureRollout", build);

/** `isAwaited` once a page has asked, after which a job that began the work no longer gives way. */
type Kept = { key: string; measured: Promise<Measurements>; isAwaited: boolean };

/** A page, its gate and the alerts all ask within moments, so the last answer stands until a source changes. */
function measureOnce(context: Context, rollout: Rollout, sources: Sources): Promise<Measurements> {
  const kept = shared(context, "measurements", () => new Map<number, Kept>());
  const key = JSON.stringify([rollout, sources.history.heads, sources.status, sources.limits]);
  const last = kept.get(rollout.phase);
  if (last?.key === key) {
    last.isAwaited ||= !context.givesWay;
    return last.measured;
  }
  const givesWay = (): boolean => !fresh.isAwaited && Boolean(context.givesWay?.());
  const fresh: Kept = {
    key,
    measured: measure({ ...context, givesWay }, rollout, sources),
    isAwaited: false,
  };
  kept.set(rollout.phase, fresh);
  fresh.measured.catch(() => kept.delete(rollout.phase));
  return fresh.measured;
}

export async function readSources(context: Context): Promise<Sources & Rollouts> {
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
  sources: Sources,
): Promise<RolloutResults> {
  const frozen = hasEnded(rollout)
    ? await context.db.read("frozen results", (tx) => frozenResultsOf(tx, rollout))
    : undefined;
  return judgeRollout(rollout, frozen?.measurements ?? (await measureOnce(context, rollout, sources)), {
    limits: sources.limits,
    frozenAt: frozen?.frozenAt.getTime() ?? null,
    isBackfilling: !frozen && sources.status.backfill !== null,
  });
}

/** The results of a phase's attempt in force, or null if it has none. */
export async function rolloutResults(context: Context, phase: number): Promise<RolloutResults | null> {
  const sources = await readSources(context);
  const rollout = attemptInForce(sources.attempts, phase);
  return rollout ? resultsOf(context, rollout, sources) : null;
}

export async function liveResults(context: Context): Promise<RolloutResults[]> {
  const sources = await readSources(context);
  return Promise.all(sources.attempts.filter(isLive).map((rollout) => resultsOf(context, rollout, sources)));
}

/** Measures the live rollouts once a sync has brought something new, so that their pages need not. */
export async function warmResults(context: Context): Promise<void> {
  const last = shared(context, "warmed results", () => ({ revision: "" }));
  const { revision } = await readStatus(context);
  if (revision === last.revision) return;
  await liveResults(context);
  last.revision = revision;
}
