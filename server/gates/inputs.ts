import { standingEntries } from "@/db/gates/entries";
import { limitsInForce } from "@/db/gates/limit-revisions";
import type { GateInputs } from "@/lib/gates/judge-gate";
import type { Context } from "@/server/context";
import { readStatus } from "@/server/summaries/status";

export async function readGateInputs(context: Context): Promise<GateInputs> {
  const [status, recorded] = await Promise.all([
    readStatus(context),
    context.db.read("gate inputs", async (tx) => ({
      limits: await limitsInForce(tx),
      entries: await standingEntries(tx),
    })),
  ]);
  return { status, ...recorded };
}
