import { LONG_WORK } from "@/db/database";
import { keepActivity, unkeptActivity } from "@/db/rollouts/kept-activity";
import { fixPlan, frozenAttempts } from "@/db/rollouts/measurement-settings";
import { membersOf } from "@/db/rollouts/members";
import { raiseRevision } from "@/db/summaries/sync-state";
import { ALL_TIME } from "@/lib/query/view";
import { LOG_RETENTION_MS } from "@/lib/retention";
import { idOf, isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import { logCoverage } from "@/lib/rollouts/measurement/calendar";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { DAY_MS } from "@/lib/time/units";
import { type Context, clockOf, shared } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { fixedPlanOf, readSources, sampleToPlan } from "@/server/rollouts/results";

const BATCH_ROWS = 30_000;

/** Days this old are kept at once. A large log's younger days follow a batch at a time. */
const URGENT_MS = LOG_RETENTION_MS - 30 * DAY_MS;

/** Returns whether the span may hold more. */
async function keepBatch(context: Context, rollout: Rollout, span: Span): Promise<boolean> {
  const copy = await currentCopy(context);
  const unkept = await unkeptActivity(copy, rollout, membersOf({ ...rollout, withExcluded: true }), {
    span,
    most: BATCH_ROWS,
  });
  if (unkept.length === 0) return false;
  const kept = await context.db.write(
    "keep a rollout's activity",
    async (tx) => {
      const rows = await keepActivity(tx, rollout, unkept);
      await raiseRevision(tx);
      return rows;
    },
    LONG_WORK,
  );
  return kept > 0 && unkept.length === BATCH_ROWS;
}

/**
 * Stores what the results of unfrozen rollouts rest on: the planned sample, once, and the members' activity on the
 * days that have ended, at most every `restMs`.
 */
export async function keepEvidence(context: Context, restMs = 0): Promise<void> {
  const setting = await readSources(context);
  const { status, limits } = setting;
  if (status.backfill) return;
  const frozen = await context.db.read("frozen rollouts", frozenAttempts);
  const open = setting.attempts.filter(
    (rollout) => rollout.status !== "draft" && !frozen.some((other) => isSameAttempt(other, rollout)),
  );
  const clock = clockOf(context);
  const { from, until } = logCoverage(status, clock);
  const dayStart = (at: number): number => spanAround(at, "day", clock.timeZone).start;
  const last = shared(context, "activity kept", () => ({ at: Number.NEGATIVE_INFINITY }));
  const isDue = clock.now - last.at >= restMs;

  for (const rollout of open) {
    if (!fixedPlanOf(rollout, setting)) {
      const players = await sampleToPlan(
        { context, status, copy: await currentCopy(context) },
        rollout,
        limits,
      );
      const plan = { ...idOf(rollout), players, coveredFrom: from };
      await context.db.write("fix the planned sample", (tx) => fixPlan(tx, plan));
    } else if (!isDue) continue;
    const span = { ...ALL_TIME, end: dayStart(until) };
    const urgent = { ...span, end: Math.min(span.end, dayStart(clock.now - URGENT_MS)) };
    if (!(await keepBatch(context, rollout, span))) continue;
    while (await keepBatch(context, rollout, urgent));
  }
  if (isDue) last.at = clock.now;
}
