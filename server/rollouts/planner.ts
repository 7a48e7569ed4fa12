import { LRUCache } from "lru-cache";
import { trafficFor } from "@/db/rollouts/candidates";
import { measureBaseline } from "@/lib/rollouts/baseline";
import type { Design } from "@/lib/rollouts/lifecycle/inputs";
import { type Plan, planRollout } from "@/lib/rollouts/plan";
import type { Rollout } from "@/lib/rollouts/rollout";
import { type Context, clockOf, shared } from "@/server/context";
import { inSteps } from "@/server/in-steps";
import { readSources } from "@/server/rollouts/results";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";

const KEPT_PLANS = { max: 16, ttl: 60_000 };

export async function planFor(context: Context, design: Design): Promise<Plan> {
  const { attempts, history, status, limits } = await readSources(context);
  const asNextAttempt = { attempt: Number.POSITIVE_INFINITY, afterEntry: history.heads.lastEntry };
  const audience = { startedAt: null, released: [], ...design, ...asNextAttempt };
  const [traffic, slices] = await Promise.all([
    context.db.scan("rollout traffic", (tx) => trafficFor(tx, audience, attempts)),
    readSlices(context, ALL_TIME, ["activity"]),
  ]);
  const baseline = await inSteps(measureBaseline(slices, design.eligibility, status, clockOf(context)));
  return planRollout(design, traffic, baseline, limits);
}

/** A plan reads every state, so a page that refreshes itself gets the same one for a minute. */
export async function recentPlanFor(context: Context, rollout: Rollout): Promise<Plan> {
  const kept = shared(context, "plans", () => new LRUCache<string, Plan>(KEPT_PLANS));
  const key = JSON.stringify(rollout);
  const plan = kept.get(key) ?? (await planFor(context, rollout));
  kept.set(key, plan, { noUpdateTTL: true });
  return plan;
}
