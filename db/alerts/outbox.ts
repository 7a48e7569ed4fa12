import { and, eq, inArray, not, sql } from "drizzle-orm";
import { webhookUrl } from "@/db/alerts/webhook";
import { instant, type Tx } from "@/db/database";
import { alertMessages, alerts } from "@/db/schema/alerts";
import type { Alert } from "@/lib/alerts/alert";
import type { OneOffAlert } from "@/lib/alerts/rollbacks";

export type OutboxEntry = typeof alertMessages.$inferSelect;

const isPending = eq(alertMessages.state, "pending");

/**
 * With a webhook set, queues the recovery of the alerts in `ended`, and every firing alert that this webhook
 * has not been told of. Of a silenced condition it hears only the end of what it was told before.
 */
export async function queueMessages(tx: Tx, ended: number[], now: number): Promise<void> {
  await tx.execute(sql`
    insert into shadowboard.alert_messages (alert_id, event, due_at)
    select alerts.id, case when recovered_at is null then 'firing' else 'recovery' end, ${instant(now)}
    from shadowboard.alerts
    left join shadowboard.alert_messages announced
      on announced.alert_id = alerts.id and announced.event = 'firing' and not announced.superseded
    where exists (select from shadowboard.alert_webhook)
      and case when recovered_at is null then announced.id is null else alerts.id = any(${sql.param(ended)}::bigint[]) end
      and (announced.id is not null or condition not in (select condition from shadowboard.alert_silences where until > ${instant(now)}))
    order by alerts.id`);
}

/** The oldest message still to be sent. Later ones wait behind it, so a recovery never overtakes its firing. */
export async function nextMessage(tx: Tx): Promise<{ message: OutboxEntry; alert: Alert } | undefined> {
  const [next] = await tx
    .select({ message: alertMessages, alert: alerts })
    .from(alertMessages)
    .innerJoin(alerts, eq(alerts.id, alertMessages.alertId))
    .where(isPending)
    .orderBy(alertMessages.id)
    .limit(1);
  return next;
}

/** Whether the present receiver took the message of this alert's firing. */
export async function wasFiringHeard(tx: Tx, id: number): Promise<boolean> {
  const { alertId, event, state, superseded } = alertMessages;
  const heard = and(eq(alertId, id), eq(event, "firing"), eq(state, "delivered"), not(superseded));
  return (await tx.$count(alertMessages, heard)) > 0;
}

/** Takes the messages in these states as unheard, so that `queueMessages` announces again what still fires. */
export async function supersedeMessages(tx: Tx, states: OutboxEntry["state"][]): Promise<void> {
  const { state, superseded } = alertMessages;
  await tx
    .update(alertMessages)
    .set({ superseded: true })
    .where(and(inArray(state, states), not(superseded)));
}

type Changes = Partial<Pick<OutboxEntry, "state" | "attempts" | "dueAt" | "failure">>;

export async function updateMessage(tx: Tx, id: number, changes: Changes): Promise<void> {
  await tx.update(alertMessages).set(changes).where(eq(alertMessages.id, id));
}

export async function updatePendingMessages(tx: Tx, changes: Changes): Promise<void> {
  await tx.update(alertMessages).set(changes).where(isPending);
}

/** Records something that is over as soon as it has happened, and queues the one message that tells of it. */
export async function announceEvent(tx: Tx, event: OneOffAlert, now: number): Promise<void> {
  const at = new Date(now);
  const [alert] = await tx
    .insert(alerts)
    .values({ ...event, firedAt: at, recoveredAt: at })
    .returning();
  if (alert && (await webhookUrl(tx)))
    await tx.insert(alertMessages).values({ alertId: alert.id, event: "firing", dueAt: at });
}
