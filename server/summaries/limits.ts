import type { WorkOptions } from "@/db/database";

/** Just under the two minutes at which Supabase ends a statement. */
export const SYNC_STEP: WorkOptions = { timeoutMs: 110_000 };
