import { LRUCache } from "lru-cache";
import { trafficFor } from "@/db/rollouts/candidates";
import { readOutcomeSums } from "@/db/rollouts/member-sums";
import { pretendMembers } from "@/db/rollouts/members";
import { recordOf } from "@/lib/records";
import type { Design } from "@/lib/rollouts/lifecycle/inputs";
import { replayCalendar } from "@/lib/rollouts/measurement/calendar";
import { ratioOf } from "@/lib/rollouts/measurement/outcomes";
import { type Baseline, type Plan, planRollout } from "@/lib/rollouts/plan";
import { GUARDRAILS } from "@/lib/rollouts/results";
import { type Eligibility, equalArms, type Rollout } from "@/lib/rollouts/rollout";
import { measureRatio } from "@/lib/stats/ratio";
import { DAY_MS } from "@/lib/time/units";
import { type Context, clockOf, shared } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { readSources } from "@/server/rollouts/results";
import { listEligible } from "@/server/segments/eligible";

const KEPT_PLANS = { max: 16, ttl: 60_000 };

/** Replays the last four weeks as if the rollout had begun then. */
async function measureBaseline(
  { context, copy, status }: Sources,
  eligibility: Eligibility,
): Promise<Baseline> {
  const { since, calendar } = replayCalendar(status, clockOf(context));
  const members = pretendMembers(copy, eligibility, since);
  const all = await readOutcomeSums(copy, {
    members,
    calendar,
    arms: equalArms(["everyone"]),
    splits: [],
    endedAt: null,
  });
  const chapters: number[] = eligibility.chapters;
  const cells = all.filter(({ chapter }) => chapters.length === 0 || chapters.includes(chapter));
  return {
    ...recordOf(GUARDRAILS, (guardrail) => measureRatio(ratioOf(cells, guardrail))),
    days: Math.ceil((calendar.until - since) / DAY_MS),
  };
}

export async function planFor(context: Context, design: Design): Promise<Plan> {
  const { attempts, lastEntry, limits } = await readSources(context);
  await listEligible(context, [design]);
  const asNextAttempt = { attempt: Number.POSITIVE_INFINITY, afterEntry: lastEntry };
  const audience = { startedAt: null, released: [], ...design, ...asNextAttempt };
  const [traffic, baseline] = await Promise.all([
    context.db.scan("rollout traffic", (tx) => trafficFor(tx, audience, attempts)),
    cached(context, ["baseline", design.eligibility], (sources) =>
      measureBaseline(sources, design.eligibility),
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
