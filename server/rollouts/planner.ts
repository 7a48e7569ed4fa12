import { trafficFor } from "@/db/rollouts/candidates";
import { measureBaseline } from "@/lib/rollouts/baseline";
import { heldPhases } from "@/lib/rollouts/held-phases";
import type { Design } from "@/lib/rollouts/inputs";
import { type Plan, planRollout } from "@/lib/rollouts/plan";
import { latestAttempts } from "@/lib/rollouts/resolve";
import { type Context, clockOf } from "@/server/context";
import { readSources } from "@/server/rollouts/results";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";

export async function planFor(context: Context, design: Design): Promise<Plan> {
  const { attempts, history, status, limits } = await readSources(context);
  const audience = { startedAt: null, ...design, afterEntry: history.heads.lastEntry };
  const held = heldPhases(latestAttempts(attempts), design.phase);
  const [traffic, slices] = await Promise.all([
    context.db.scan("rollout traffic", (tx) => trafficFor(tx, audience, held)),
    readSlices(context, ALL_TIME, ["activity"]),
  ]);
  return planRollout(
    design,
    traffic,
    measureBaseline(slices, design.eligibility, status, clockOf(context)),
    limits,
  );
}
