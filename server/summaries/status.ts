import { statusRow } from "@/db/summaries/status";
import type { Status } from "@/lib/summaries/status";
import { askTogether } from "@/server/ask-together";
import type { Context } from "@/server/context";

function toIso(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString();
}

export async function readStatus(context: Context): Promise<Status> {
  const { timeZone } = context.settings;
  const row = await askTogether(context, "status", () =>
    context.db.read("status", (tx) => statusRow(tx, timeZone, context.now())),
  );
  const isWhole = row.syncedAt !== null && row.unbuilt === 0;
  return {
    revision: `${row.revision}${isWhole ? "" : ".partial"}`,
    syncedAt: toIso(row.syncedAt),
    oldestAt: toIso(row.oldestAt),
    newestAt: toIso(row.newestAt),
    backfill: isWhole ? null : { done: row.built, total: row.built + row.unbuilt },
    failure: row.failure,
    simulated: row.simulated,
    timeZone,
    cohorts: row.cohorts,
  };
}
