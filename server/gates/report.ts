import type { Gate } from "@/lib/gates/gates";
import { judgeGate } from "@/lib/gates/judge-gate";
import type { GateReport } from "@/lib/gates/report";
import { measureRolloutGate } from "@/lib/gates/rollout-measurement";
import type { ShadowSummaries } from "@/lib/gates/shadow-measurement";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { readFeeds } from "@/server/gates/feeds";
import { readGateInputs } from "@/server/gates/inputs";
import { measureGateOne } from "@/server/gates/measure-shadow";
import { rolloutResults } from "@/server/rollouts/results";

/** A gate's verdict, for every page and command. `known` spares gate 1 summaries already made for these filters. */
export async function gateReport(
  context: Context,
  gate: Gate,
  filters: Filters,
  known?: ShadowSummaries,
): Promise<GateReport> {
  const [inputs, feeds] = await Promise.all([readGateInputs(context), readFeeds(context, gate)]);
  const measurement =
    gate === 1
      ? await measureGateOne(context, filters, inputs.limits, known)
      : measureRolloutGate(
          gate,
          await rolloutResults(context, gate, filters.exclusions === "off"),
          filters,
          inputs.limits,
        );
  return judgeGate(gate, measurement, inputs, feeds);
}
