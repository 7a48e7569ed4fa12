import type { Tx } from "@/db/database";

export async function checkGameTables(_tx: Tx): Promise<void> {}
