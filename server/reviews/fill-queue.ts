import { lock, type Tx } from "@/db/database";
import { caseCandidates } from "@/db/reviews/candidates";
import { insertCase, loggedMessages } from "@/db/reviews/evidence";
import { listCases } from "@/db/reviews/list-cases";
import { addPick, dropCases } from "@/db/reviews/queue";
import { ALL_TIME } from "@/lib/query/view";
import { isRated, type Reason, type ReviewCase } from "@/lib/reviews/case";
import { type Choice, drawAtRandom, nameOf, QUOTAS } from "@/lib/reviews/choose";
import { factsOf } from "@/lib/reviews/evidence";
import type { Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { scopeOf } from "@/server/summaries/scope";
import { readStatus } from "@/server/summaries/status";

/** An unrated case stays at least this long, so that it does not vanish under a reviewer. */
const KEEP_MS = DAY_MS;

/** A choice is made from the summaries, which can be ahead of a case's evidence or a few seconds behind it. */
function fits(reason: Reason, { disagreement }: Pick<ReviewCase, "disagreement">): boolean {
  return reason === "random" || (reason === "threshold") === (disagreement !== null);
}

/** Freezes the evidence of the chosen cases that are new, records each reason once, and returns the chosen cases' ids. */
async function queueChoices(
  tx: Tx,
  choices: Choice[],
  live: ReviewCase[],
  period: Span,
  now: number,
): Promise<Set<number>> {
  const chosen = new Set<number>();
  const known = new Map<string, Pick<ReviewCase, "id" | "disagreement" | "reasons">>(
    live.map((item) => [nameOf(item), item]),
  );
  for (const choice of choices) {
    const { userId, chapter, reason } = choice;
    let item = known.get(nameOf(choice));
    if (!item) {
      // From the chapter's start, since a scorer may have reached the threshold before the range.
      const { counted: messages } = await loggedMessages(tx, choice, { ...period, start: ALL_TIME.start });
      const facts = factsOf(messages, chapter);
      if (!facts || !fits(reason, facts)) continue;
      item = { ...facts, id: await insertCase(tx, { userId, chapter, facts, messages }, now), reasons: [] };
      known.set(nameOf(choice), item);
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
  const status = await readStatus(context);
  if (status.backfill) return;
  const [copy, { view }] = [
    await currentCopy(context, status.revision),
    scopeOf({ context, status }, {}).present,
  ];
  await context.db.write("fill review queue", async (tx) => {
    await lock(tx, "reviews");
    const now = context.now();
    const cases = await listCases(tx);
    const live = cases.filter((item) => !item.retired);
    const queued = live.map((item) => ({
      userId: item.userId,
      chapter: item.chapter,
      rated: isRated(item),
      drawn: item.draw !== null,
    }));
    const search = {
      rated: queued.filter(({ rated }) => rated),
      seed: random(),
      draws: queued.length + QUOTAS.random,
    };
    const { extremes, shuffled } = await caseCandidates(copy, view, search);
    const chosen = await queueChoices(
      tx,
      [...extremes, ...drawAtRandom(shuffled, queued)],
      live,
      view.span,
      now,
    );
    await dropCases(
      tx,
      cases.filter((item) => isStale(item, chosen, now)).map(({ id }) => id),
    );
  });
}
