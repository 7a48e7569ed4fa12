import { checkGameTables } from "@/db/game/check-tables";
import { updateSyncState } from "@/db/summaries/sync-state";
import { type WriteCounters, writeCounters } from "@/db/summaries/write-counters";
import { isUserError } from "@/lib/errors";
import { type Audit, type Hint, isAuditDue } from "@/lib/summaries/audit-schedule";
import { type Context, shared } from "@/server/context";
import { renewWatched } from "@/server/copy/cache";
import { currentCopy } from "@/server/copy/current";
import type { Job } from "@/server/jobs/job";
import { syncStateSummaries } from "@/server/population/sync-states";
import { buildNextSlice } from "@/server/summaries/build-slice";
import { findLogChanges, type Scope } from "@/server/summaries/find-changes";
import { markSynced, syncAssignments } from "@/server/summaries/sync";

/** After this long, a backlog waits for another look at the newest rows. */
const BUILD_TURN_MS = 4_000;

type Table = "log" | "states" | "assignments";

function hintFor(table: Table, before: WriteCounters, now: WriteCounters): Hint {
  if (table !== "log") return before[table] === now[table] ? "nothing" : "rewrites";
  if (before.logRewrites !== now.logRewrites) return "rewrites";
  return before.logInserts === now.logInserts ? "nothing" : "inserts";
}

/** Runs a table's sync step, over the whole table when an audit of it is due. */
async function step(
  context: Context,
  table: Table,
  counters: WriteCounters,
  sync: (scope: Scope) => Promise<unknown>,
): Promise<void> {
  const audits = shared(context, "audits", () => new Map<Table, Audit & { counters: WriteCounters }>());
  const last = audits.get(table);
  const due = isAuditDue(last, last ? hintFor(table, last.counters, counters) : "nothing", context.now());
  const started = performance.now();
  await sync(due ? "all" : "recent");
  if (due) audits.set(table, { at: context.now(), tookMs: performance.now() - started, counters });
}

/** One look at each table and one turn of building. Returns how many slices are left to build. */
async function syncTurn(context: Context, signal: AbortSignal): Promise<number> {
  const counters = await context.db.read("watch game tables", async (tx) => {
    // Rows that a new security policy hides would otherwise look deleted.
    await checkGameTables(tx);
    return writeCounters(tx);
  });
  let left = 0;
  await step(context, "assignments", counters, async (scope) => scope === "all" && syncAssignments(context));
  await step(context, "log", counters, async (scope) => {
    left = await findLogChanges(context, scope);
  });
  const deadline = performance.now() + BUILD_TURN_MS;
  while (left > 0 && performance.now() < deadline && !signal.aborted) left = await buildNextSlice(context);
  await step(context, "states", counters, (scope) => syncStateSummaries(context, scope));
  return left;
}

async function catchUp(context: Context, signal: AbortSignal): Promise<void> {
  try {
    while (!signal.aborted) {
      const startedAt = context.now();
      const left = await syncTurn(context, signal);
      await currentCopy(context);
      if (left === 0) return await markSynced(context, startedAt);
    }
  } catch (error) {
    const failure = isUserError(error)
      ? error.message
      : "An unexpected error, which the server's log describes.";
    await context.db.write("record sync failure", (tx) => updateSyncState(tx, { failure }));
    throw error;
  }
}

async function run(context: Context, signal: AbortSignal): Promise<void> {
  await catchUp(context, signal);
  if (!signal.aborted) await renewWatched(context);
}

export const syncJob: Job = { name: "sync", restMs: 4_000, run };
