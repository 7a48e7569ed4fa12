import type { Tx } from "@/db/database";

export async function createGameTables(_tx: Tx): Promise<void> {}
