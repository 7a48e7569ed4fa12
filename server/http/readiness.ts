import type { Context } from "@/server/context";

/** Whether the database answers. Opening a transaction is question enough. */
export function isReady({ db }: Context): Promise<boolean> {
  return db.read("readiness", async () => true).catch(() => false);
}
