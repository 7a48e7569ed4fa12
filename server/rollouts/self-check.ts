import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { readOutcomeSums } from "@/db/rollouts/member-sums";
import { countMembers, someMembers } from "@/db/rollouts/members";
import { dayAt, wholeLook } from "@/lib/rollouts/measurement/calendar";
import { hasTrend } from "@/lib/rollouts/measurement/trends";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import { RECENT_PLAYERS } from "@/lib/rollouts/rollout";
import { type CheckedOutcome, checkOutcome, PARTS, type SelfCheck, SPLITS } from "@/lib/rollouts/self-check";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { replayOf } from "@/server/rollouts/planner";
import { readSources } from "@/server/rollouts/results";
import { readStatus } from "@/server/summaries/status";

const MOST_REPLAYED = 5_000;

/** It takes seconds, so a page that refreshes itself gets the same one for a while. */
const KEPT_CHECKS = { max: 1, ttl: 10 * MINUTE_MS };

async function replay(context: Context, outcomes: OutcomeDefinition[]): Promise<SelfCheck> {
  const [status, copy] = [await readStatus(context), await currentCopy(context)];
  const { since, ...study } = replayOf({ context, copy, status }, RECENT_PLAYERS, outcomes);
  const { calendar } = study;
  const looks = calendar.days
    .slice(dayAt(calendar, since))
    .filter(({ end }) => end <= calendar.until)
    .map(({ end }) => ({ ...wholeLook(calendar), until: end }));
  const players = await countMembers(copy, study.members);
  const [members, replayed] = [someMembers(study.members, MOST_REPLAYED), Math.min(players, MOST_REPLAYED)];
  const checked: CheckedOutcome[] = [];
  for (const outcome of outcomes) {
    const cells =
      looks.length > 0
        ? await readOutcomeSums(copy, { ...study, members, looks, outcomes: [outcome] }, PARTS)
        : [];
    checked.push(await checkOutcome(outcome, cells, { players, replayed }, setImmediate));
  }
  return { players, days: looks.length, splits: SPLITS, outcomes: checked };
}

/** How the method fares on the team's own log. A state has no past to replay. */
export async function selfCheck(context: Context): Promise<SelfCheck> {
  const { outcomes, status } = await readSources(context);
  const kept = shared(context, "self-checks", () => new LRUCache<string, Promise<SelfCheck>>(KEPT_CHECKS));
  const key = JSON.stringify([outcomes, status.backfill === null, status.oldestAt]);
  // Its readers share it, so the first to leave must not cancel it.
  const check = kept.get(key) ?? replay({ ...context, signal: undefined }, outcomes.filter(hasTrend));
  kept.set(key, check, { noUpdateTTL: true });
  check.catch(() => kept.delete(key));
  return check;
}
