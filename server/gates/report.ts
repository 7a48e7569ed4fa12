import { standingEntries } from "@/db/gates/entries";
import { limitsInForce } from "@/db/gates/limit-revisions";
import type { Gate } from "@/lib/gates/gates";
import { judgeGate } from "@/lib/gates/judge-gate";
import type { GateReport } from "@/lib/gates/report";
import type { ShadowSummaries } from "@/lib/gates/shadow-measurement";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { measureGateOne } from "@/server/gates/measure-shadow";
import { resolveScope } from "@/server/summaries/scope";

/** A gate's verdict, for every page and command. `known` spares gate 1 summaries already made for these filters. */
export async function gateReport(
  context: Context,
  gate: Gate,
  filters: Filters,
  known?: ShadowSummaries,
): Promise<GateReport> {
  const [scope, { limits, entries }] = await Promise.all([
    resolveScope(context, filters),
    context.db.read("gate inputs", async (tx) => ({
      limits: await limitsInForce(tx),
      entries: await standingEntries(tx),
    })),
  ]);
  const measurement =
    gate === 1
      ? await measureGateOne(context, scope, limits, known)
      : { filters: {}, coverage: null, days: 0, criteria: [], charts: [] };
  return judgeGate(gate, measurement, { entries, limits, status: scope.status });
}
