import type { Tx } from "@/db/database";
import { dataset } from "@/db/schema/dataset";

type Origin = typeof dataset.$inferSelect.origin;

export async function datasetOrigin(tx: Tx): Promise<Origin | null> {
  const [row] = await tx.select().from(dataset);
  return row?.origin ?? null;
}

/** The first origin stands, so that real and simulated rows never mix. */
export async function claimDataset(tx: Tx, origin: Origin): Promise<void> {
  await tx.insert(dataset).values({ origin }).onConflictDoNothing();
}
