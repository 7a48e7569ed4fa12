import { LONG_WORK, lock, type Tx } from "@/db/database";
import { recordChanges, trimHistories } from "@/db/journeys/state-history";
import { changedStates, stateRows } from "@/db/population/changed-states";
import {
  dropAllSummaries,
  dropOrphanedSummaries,
  lookTimes,
  recordAuditOfStates,
  recordLook,
  saveSummaries,
} from "@/db/population/write-summaries";
import { registerPlayers } from "@/db/summaries/player-directory";
import { raiseRevision } from "@/db/summaries/sync-state";
import { trackedIn } from "@/lib/journeys/state-history";
import { summaryLine } from "@/lib/population/columns";
import { summariseState } from "@/lib/population/summarise-state";
import { readState } from "@/lib/state/read-state";
import type { Context } from "@/server/context";
import type { Scope } from "@/server/summaries/find-changes";

/** Small enough that a page never waits long for a batch to be parsed. */
const BATCH_PLAYERS = 500;

async function summariseBatch(tx: Tx, userIds: string[], now: () => number): Promise<void> {
  // Read under the lock, so that another instance cannot put an older reading over a newer one.
  await lock(tx, "sync");
  const summaries = (await stateRows(tx, userIds)).map((row) => {
    const summary = summariseState(readState(JSON.parse(row.json ?? "null")), row);
    return { ...row, line: summaryLine(summary), tracked: trackedIn(summary) };
  });
  await registerPlayers(
    tx,
    summaries.map((summary) => summary.userId),
  );
  await saveSummaries(tx, summaries);
  const at = now();
  await recordChanges(
    tx,
    summaries.map(({ userId, tracked }) => ({ userId, at, ...tracked })),
  );
  await raiseRevision(tx);
}

async function finishAudit(tx: Tx, lookedAt: Date): Promise<void> {
  await lock(tx, "sync");
  const [dropped, trimmed] = [await dropOrphanedSummaries(tx), await trimHistories(tx, lookedAt.getTime())];
  if (dropped || trimmed > 0) await raiseRevision(tx);
  await recordAuditOfStates(tx, lookedAt);
}

export async function syncStateSummaries({ db, now: clock }: Context, scope: Scope): Promise<void> {
  const { now, last } = await db.read("last look at states", lookTimes);
  const since = scope === "recent" ? last : null;
  const changed = await db.read("find changed states", (tx) => changedStates(tx, since), LONG_WORK);
  for (let first = 0; first < changed.length; first += BATCH_PLAYERS) {
    const batch = changed.slice(first, first + BATCH_PLAYERS);
    await db.write("summarise states", (tx) => summariseBatch(tx, batch, clock), LONG_WORK);
  }
  await db.write(
    "finish state sync",
    (tx) => (since ? recordLook(tx, now) : finishAudit(tx, now)),
    LONG_WORK,
  );
}

export function discardStateSummaries({ db }: Context): Promise<void> {
  return db.write(
    "discard state summaries",
    async (tx) => {
      await lock(tx, "sync");
      await dropAllSummaries(tx);
    },
    LONG_WORK,
  );
}
