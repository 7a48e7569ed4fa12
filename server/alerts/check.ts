import { randomUUID } from "node:crypto";
import { endAlert, fireAlert, openAlerts } from "@/db/alerts/alerts";
import { type AlertCheck, latestCheck, saveCheck } from "@/db/alerts/check";
import { queueMessages } from "@/db/alerts/outbox";
import { LONG_WORK, lock, type Tx } from "@/db/database";
import { limitsBefore, limitsInForce } from "@/db/gates/limit-revisions";
import { raiseRevision } from "@/db/summaries/sync-state";
import { rollbackCause } from "@/lib/alerts/rollbacks";
import { transitionsOf } from "@/lib/alerts/transitions";
import { readConditions } from "@/server/alerts/read-conditions";
import type { Context } from "@/server/context";
import { rollBackAutomatically } from "@/server/rollouts/own-steps";

/** A check may have to measure each live rollout afresh, on the process that also serves the pages. */
const CHECK_EVERY_MS = 30_000;

/** Returns whether an alert fired or ended. Readings are dropped if another instance got its own in meanwhile. */
async function apply(tx: Tx, check: AlertCheck, previous: AlertCheck | undefined): Promise<boolean> {
  await lock(tx, "alerts");
  if ((await latestCheck(tx))?.at.getTime() !== previous?.at.getTime()) return false;
  const firing = [];
  for (const alert of await openAlerts(tx))
    firing.push({ ...alert, limits: await limitsBefore(tx, alert.firedAt) });
  const { fire, recover } = transitionsOf(firing, check.readings, await limitsInForce(tx));
  for (const reading of fire) await fireAlert(tx, reading, check.at);
  for (const ending of recover) await endAlert(tx, ending, check.at);
  await queueMessages(
    tx,
    recover.map(({ id }) => id),
    check.at.getTime(),
  );
  await saveCheck(tx, check);
  return fire.length + recover.length > 0;
}

/** Checks every condition, unless some instance has done so within `restMs`. */
export async function checkAlerts(context: Context, restMs = CHECK_EVERY_MS): Promise<void> {
  const previous = await context.db.read("latest alert check", latestCheck);
  const at = new Date(context.now());
  if (previous && Math.abs(at.getTime() - previous.at.getTime()) < restMs) return;
  const readings = await readConditions(context);
  const changed = await context.db.write("apply alert check", (tx) => apply(tx, { at, readings }, previous));
  // At every check, not only on firing, so that a roll-back which failed or was cut short is taken up again.
  for (const { title, rollsBack = [] } of readings)
    for (const phase of rollsBack)
      await rollBackAutomatically(context, phase, { reason: rollbackCause({ title }), key: randomUUID() });
  if (changed) await context.db.write("raise revision", raiseRevision, LONG_WORK);
}
