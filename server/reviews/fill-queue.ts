import { lock, type Tx } from "@/db/database";
import { insertCase, loggedMessages } from "@/db/reviews/evidence";
import { type ListedCase, listCases } from "@/db/reviews/list-cases";
import { addPick, dropCases } from "@/db/reviews/queue";
import { playerIdsOf } from "@/db/summaries/player-directory";
import { isRated, type Reason, type ReviewCase } from "@/lib/reviews/case";
import { type Choice, chooseCases, codeOf } from "@/lib/reviews/choose";
import { factsOf } from "@/lib/reviews/evidence";
import { COLUMN_SHEETS } from "@/lib/summaries/sheets";
import type { Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { inSteps } from "@/server/in-steps";
import { readMerged } from "@/server/summaries/merged-slices";
import { resolveScope } from "@/server/summaries/scope";

/** An unrated case stays at least this long, so that it does not vanish under a reviewer. */
const KEEP_MS = DAY_MS;

type Live = ListedCase & { key: number };

/** A choice is made from the summaries, which can be ahead of a case's evidence or a few seconds behind it. */
function fits(reason: Reason, { disagreement }: Pick<ReviewCase, "disagreement">): boolean {
  return reason === "random" || (reason === "threshold") === (disagreement !== null);
}

/** Freezes the evidence of the chosen cases that are new, records each reason once, and returns the chosen cases' ids. */
async function queueChoices(
  tx: Tx,
  choices: Choice[],
  live: Live[],
  period: Span,
  now: number,
): Promise<Set<number>> {
  const chosen = new Set<number>();
  const known = new Map<number, Pick<ReviewCase, "id" | "disagreement" | "reasons">>(
    live.map((item) => [codeOf(item), item]),
  );
  const userIds = await playerIdsOf(
    tx,
    choices.map(({ key }) => key),
  );
  for (const choice of choices) {
    const [{ chapter, reason }, userId] = [choice, userIds.get(choice.key)];
    if (!userId) continue;
    let item = known.get(codeOf(choice));
    if (!item) {
      const messages = await loggedMessages(tx, { userId, chapter }, period);
      const facts = factsOf(messages, chapter);
      if (!facts || !fits(reason, facts)) continue;
      item = { ...facts, id: await insertCase(tx, { userId, chapter, facts, messages }, now), reasons: [] };
      known.set(codeOf(choice), item);
    }
    if (!fits(reason, item)) continue;
    chosen.add(item.id);
    if (!item.reasons.includes(reason)) await addPick(tx, item.id, reason);
  }
  return chosen;
}

/** A draw is never dropped, or the sample would keep only the cases that somebody chose to rate. */
function isStale(item: ReviewCase, chosen: Set<number>, now: number): boolean {
  if (isRated(item) || now - item.queuedAt < KEEP_MS) return false;
  return item.retired !== null || (item.draw === null && !chosen.has(item.id));
}

/** Tops the queue up from the default range, and drops unrated cases that have been overtaken. */
export async function fillQueue(context: Context, random: () => number = Math.random): Promise<void> {
  const { period, status } = await resolveScope(context, {});
  if (status.backfill) return;
  const slices = await readMerged(context, period, ["players", ...COLUMN_SHEETS]);
  await context.db.write("fill review queue", async (tx) => {
    await lock(tx, "reviews");
    const now = context.now();
    const cases = await listCases(tx);
    const live = cases.filter((item): item is Live => !item.retired && item.key !== null);
    const queued = live.map((item) => ({ ...item, rated: isRated(item), drawn: item.draw !== null }));
    const choices = await inSteps(chooseCases(slices, queued, random), context.givesWay);
    const chosen = await queueChoices(tx, choices, live, period, now);
    await dropCases(
      tx,
      cases.filter((item) => isStale(item, chosen, now)).map(({ id }) => id),
    );
  });
}
