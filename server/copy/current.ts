import pLimit from "p-limit";
import type { Copy, Engine } from "@/db/copy/copy";
import { type Refreshed, refreshCopy } from "@/db/copy/refresh";
import { LONG_WORK } from "@/db/database";
import { type Context, clockOf, shared } from "@/server/context";
import { readStatus } from "@/server/summaries/status";

async function refresh(context: Context, engine: Engine, last: Refreshed | undefined): Promise<Refreshed> {
  const { rollUpFrom } = context.settings;
  const refreshed = await context.db.read(
    "refresh copy",
    (tx) =>
      engine.write((workspace) => refreshCopy(tx, workspace, { ...clockOf(context), rollUpFrom }, last)),
    { ...LONG_WORK, snapshot: true },
  );
  if (refreshed.erased) await engine.purge();
  return refreshed;
}

/**
 * This process's copy, once it holds all that the summaries held at `revision`, or hold now.
 * It reads Postgres, so never ask for it inside a transaction.
 */
export async function currentCopy(context: Context, revision?: string): Promise<Copy> {
  const [latest, wanted] = [context.latestCopy, revision ?? (await readStatus(context)).revision];
  const isCurrent = (): boolean =>
    latest.refreshed?.revision === wanted &&
    context.now() < (latest.refreshed.expires ?? Number.POSITIVE_INFINITY);
  if (!isCurrent()) {
    await shared(context, "copy refreshes", () => pLimit(1))(async () => {
      if (isCurrent()) return;
      latest.refreshed = await refresh(context, await context.engine(), latest.refreshed);
    });
  }
  const { timeZone, rolledUntil, cohorts } = latest.refreshed as Refreshed;
  return { timeZone, rolledUntil, cohorts, rows: (await context.engine()).reader(context.signal) };
}
