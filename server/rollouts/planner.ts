import { LRUCache } from "lru-cache";
import { trafficFor } from "@/db/rollouts/candidates";
import { readOutcomeSums } from "@/db/rollouts/member-sums";
import { pretendMembers } from "@/db/rollouts/members";
import type { Study } from "@/db/rollouts/sample";
import type { Design } from "@/lib/rollouts/lifecycle/inputs";
import { replayCalendar } from "@/lib/rollouts/measurement/calendar";
import { sumsByArm } from "@/lib/rollouts/measurement/outcomes";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import { type Baseline, type Plan, planRollout } from "@/lib/rollouts/plan";
import { type Eligibility, equalArms, type Rollout } from "@/lib/rollouts/rollout";
import { adjustRatios } from "@/lib/stats/regression";
import { DAY_MS } from "@/lib/time/units";
import { type Context, clockOf, shared } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { readSources } from "@/server/rollouts/results";
import { listEligible } from "@/server/segments/eligible";

export const KEPT_PLANS = { max: 16, ttl: 60_000 };

/** The last four weeks, as if a rollout of one arm had begun then, at `since`. */
export function replayOf(
  { context, copy, status }: Sources,
  eligibility: Eligibility,
  outcomes: OutcomeDefinition[],
): Study & { since: number } {
  const { since, calendar } = replayCalendar(status, clockOf(context));
  return {
    ...{ since, calendar, outcomes, arms: equalArms(["everyone"]), splits: [], endedAt: null },
    members: pretendMembers(copy, eligibility, since),
    chapters: eligibility.chapters,
  };
}

async function measureBaseline(
  sources: Sources,
  eligibility: Eligibility,
  outcomes: OutcomeDefinition[],
): Promise<Baseline> {
  const study = replayOf(sources, eligibility, outcomes);
  const cells = await readOutcomeSums(sources.copy, study);
  return {
    outcomes,
    estimates: outcomes.flatMap((_, outcome) => adjustRatios(sumsByArm(cells, outcome, 1))),
    days: Math.ceil((study.calendar.until - study.since) / DAY_MS),
  };
}

export async function planFor(context: Context, design: Design): Promise<Plan> {
  const { attempts, lastEntry, limits, outcomes } = await readSources(context);
  await listEligible(context, [design]);
  const asNextAttempt = { attempt: Number.POSITIVE_INFINITY, afterEntry: lastEntry };
  const audience = { startedAt: null, released: [], ...design, ...asNextAttempt };
  const [traffic, baseline] = await Promise.all([
    context.db.scan("rollout traffic", (tx) => trafficFor(tx, audience, attempts)),
    cached(context, ["baseline", design.eligibility, outcomes], (sources) =>
      measureBaseline(sources, design.eligibility, outcomes),
    ),
  ]);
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
