import { sum } from "d3-array";
import { LRUCache } from "lru-cache";
import { trafficFor } from "@/db/rollouts/candidates";
import type { Rollout } from "@/lib/rollouts/rollout";
import { type Forecast, forecastSchedule } from "@/lib/schedules/forecast";
import type { TimedStep } from "@/lib/schedules/schedule";
import { type Context, shared } from "@/server/context";
import { KEPT_PLANS, recentPlanFor } from "@/server/rollouts/planner";
import { readSources, resultsOf } from "@/server/rollouts/results";
import { measuredOf } from "@/server/schedules/facts";

/** Like a plan, it reads every state, and so is kept for a minute. */
export async function forecastFor(
  context: Context,
  rollout: Rollout,
  timeline: TimedStep[],
): Promise<Forecast> {
  const kept = shared(context, "forecasts", () => new LRUCache<string, Forecast>(KEPT_PLANS));
  const key = JSON.stringify([rollout, timeline]);
  const known = kept.get(key);
  if (known) return known;

  const [sources, plan] = await Promise.all([readSources(context), recentPlanFor(context, rollout)]);
  const results = await resultsOf(context, rollout, sources);
  const forecast = forecastSchedule({
    ...{ rollout, timeline, plan, now: context.now() },
    enrolled: sum(results.arms, (arm) => arm.players),
    outside:
      rollout.status === "draft"
        ? plan
        : await context.db.scan("rollout traffic", (tx) => trafficFor(tx, rollout, sources.attempts)),
    guardrails: measuredOf(results).guardrails,
  });
  kept.set(key, forecast);
  return forecast;
}
