import { recordAudit } from "@/db/audit";
import type { Tx } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { newestMessageAt } from "@/db/health/scan-log";
import { discardScan } from "@/db/health/stored-scan";
import { archiveBatch, pruneBatch } from "@/db/retention/batches";
import { countOverdue } from "@/db/retention/overdue";
import { UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { LOG_RETENTION_DAYS, type Overdue } from "@/lib/retention";
import { DAY_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { holdsImports } from "@/server/import/permission";
import type { Progress } from "@/server/progress";
import { listRollouts } from "@/server/rollouts/find";
import { keepEvidence } from "@/server/rollouts/keep";
import { syncSummaries } from "@/server/summaries/sync";

export function previewMaintenance({ db, now }: Context, at = now()): Promise<Overdue> {
  return db.read("count overdue", (tx) => countOverdue(tx, at), LONG_WORK);
}

/** Each batch commits by itself, so the game never waits long and a stopped run can be run again. */
export async function applyMaintenance(
  context: Context,
  actor: string,
  progress: Progress,
): Promise<Overdue> {
  const { db } = context;
  const now = context.now();
  const due = await previewMaintenance(context, now);
  if (due.logRows > 0 && (await holdsImports(context))) {
    const newestAt = await db.read("newest message", (tx) => newestMessageAt(tx, now));
    if (newestAt !== null && newestAt < now - LOG_RETENTION_DAYS * DAY_MS)
      throw new UserError(
        `Nothing was changed: every imported message is older than ${LOG_RETENTION_DAYS} days, so this would empty the log. To be rid of the data, delete the data folder.`,
        409,
      );
  }
  if (due.logRows > 0 && (await listRollouts(context)).length > 0) {
    await syncSummaries(context, { progress });
    await keepEvidence(context);
  }
  const done: Overdue = { logRows: 0, idleStates: 0 };

  async function drain(
    kind: keyof Overdue,
    task: string,
    batch: (tx: Tx, now: number) => Promise<number>,
  ): Promise<void> {
    for (let rows = due[kind]; rows > 0; ) {
      rows = await db.write("maintain", (tx) => batch(tx, now), LONG_WORK);
      done[kind] += rows;
      if (rows > 0) progress(task, done[kind], due[kind]);
    }
  }

  try {
    await drain("logRows", "Pruning the log", pruneBatch);
    await drain("idleStates", "Archiving idle states", archiveBatch);
  } finally {
    if (done.logRows + done.idleStates > 0) {
      const entry = { actor, action: "data.maintain", subject: "retention", reason: "maintain --apply" };
      await db.write("audit maintenance", async (tx) => {
        await recordAudit(tx, { ...entry, after: done });
        await discardScan(tx);
      });
    }
  }

  // A policy filters rows out of a write without an error.
  const left = await previewMaintenance(context, now);
  if (left.logRows + left.idleStates === 0) return done;
  throw new UserError(
    `${plural(left.logRows, "log row")} and ${plural(left.idleStates, "state")} are still overdue: row-level security keeps this role from writing them. \`shadowboard doctor\` prints the policies that allow it.`,
    403,
  );
}
