import { DEFAULT_LIMITS, type Limits } from "@/lib/gates/limits";
import type { Context } from "@/server/context";

export async function currentLimits(_context: Context): Promise<Limits> {
  return DEFAULT_LIMITS;
}
