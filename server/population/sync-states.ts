import type { Context } from "@/server/context";
import type { Scope } from "@/server/summaries/find-changes";

export async function syncStateSummaries(_context: Context, _scope: Scope): Promise<void> {}

export async function discardStateSummaries(_context: Context): Promise<void> {}

export async function warmStateSummaries(_context: Context): Promise<void> {}
