import type { Tx } from "@/db/database";
import { alertWebhook } from "@/db/schema/alerts";

export async function webhookUrl(tx: Tx): Promise<string | null> {
  const [webhook] = await tx.select().from(alertWebhook);
  return webhook?.url ?? null;
}

export async function replaceWebhook(tx: Tx, url: string | null): Promise<void> {
  await tx.delete(alertWebhook);
  if (url !== null) await tx.insert(alertWebhook).values({ url });
}
