import type { Context } from "@/server/context";
import type { Progress } from "@/server/progress";

export async function ensureDemo(_context: Context, _progress: Progress): Promise<void> {}
