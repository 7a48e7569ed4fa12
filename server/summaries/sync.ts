import type { Context } from "@/server/context";
import type { Progress } from "@/server/progress";

export async function syncSummaries(
  _context: Context,
  _options: { progress?: Progress } = {},
): Promise<void> {}
