import { setImmediate } from "node:timers/promises";
import { type StatusRow, statusRow } from "@/db/summaries/status";
import type { Status } from "@/lib/summaries/status";
import { type Context, shared } from "@/server/context";

function toIso(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString();
}

/** Everyone who asks before the query has set out shares it, so no answer is older than its question. */
function batchedStatus(context: Context): Promise<StatusRow> {
  const batch = shared(context, "status", (): { pending?: Promise<StatusRow> } => ({}));
  batch.pending ??= setImmediate().then(() => {
    batch.pending = undefined;
    return context.db.read("status", (tx) => statusRow(tx, context.now()));
  });
  return batch.pending;
}

export async function readStatus(context: Context): Promise<Status> {
  const row = await batchedStatus(context);
  const isWhole = row.syncedAt !== null && row.unbuilt === 0;
  return {
    revision: row.revision,
    syncedAt: toIso(row.syncedAt),
    oldestAt: toIso(row.oldestAt),
    newestAt: toIso(row.newestAt),
    backfill: isWhole ? null : { done: row.built, total: row.built + row.unbuilt },
    failure: row.failure,
    simulated: row.simulated,
    segments: row.segments,
    timeZone: context.settings.timeZone,
    releases: row.releases,
    exclusions: row.exclusions,
    cohorts: context.latestCopy.refreshed?.cohorts ?? [],
  };
}
