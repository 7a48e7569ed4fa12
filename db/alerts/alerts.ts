import { desc, eq, inArray, isNull } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { alertMessages, alerts } from "@/db/schema/alerts";
import type { Alert, AlertsReport, Evaluation } from "@/lib/alerts/alert";
import type { Ending } from "@/lib/alerts/transitions";

/** The critical ones first, which is also the alphabet's order. */
export function openAlerts(tx: Tx): Promise<Alert[]> {
  return tx.select().from(alerts).where(isNull(alerts.recoveredAt)).orderBy(alerts.level, alerts.id);
}

export async function fireAlert(
  tx: Tx,
  { condition, level, title, detail, href }: Evaluation,
  at: Date,
): Promise<void> {
  await tx.insert(alerts).values({ condition, level, title, detail, href, firedAt: at });
}

export async function endAlert(tx: Tx, { id, ...ending }: Ending, at: Date): Promise<void> {
  await tx
    .update(alerts)
    .set({ ...ending, recoveredAt: at })
    .where(eq(alerts.id, id));
}

export async function alertHistory(
  tx: Tx,
  { limit, offset }: { limit: number; offset: number },
): Promise<Pick<AlertsReport, "history" | "total">> {
  const page = await tx.select().from(alerts).orderBy(desc(alerts.id)).limit(limit).offset(offset);
  const { alertId, event, state, attempts, failure } = alertMessages;
  const messages = await tx
    .select({ alertId, event, state, attempts, failure })
    .from(alertMessages)
    .where(
      inArray(
        alertId,
        page.map(({ id }) => id),
      ),
    )
    .orderBy(alertMessages.id);
  return {
    history: page.map((alert) => ({
      ...alert,
      deliveries: messages.filter((message) => message.alertId === alert.id),
    })),
    total: await tx.$count(alerts),
  };
}
