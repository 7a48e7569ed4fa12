import { limitsInForce } from "@/db/gates/limit-revisions";
import type { Limits } from "@/lib/gates/limits";
import type { Context } from "@/server/context";

export function currentLimits(context: Context): Promise<Limits> {
  return context.db.read("limits", limitsInForce);
}
