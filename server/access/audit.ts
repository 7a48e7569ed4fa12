import { recordAudit } from "@/db/audit";
import type { Tx } from "@/db/database";

type Change = { actor: string; action: string; subject: string; before?: unknown; after?: unknown };

/** Nobody is asked for a reason to change who has access. */
export function recordAccessChange(tx: Tx, change: Change): Promise<void> {
  return recordAudit(tx, { ...change, reason: "" });
}
