import type { Tx } from "@/db/database";
import { hasVanished, loadEvidence, loggedMessages, logStart } from "@/db/reviews/evidence";
import { listCases } from "@/db/reviews/list-cases";
import { retireCase } from "@/db/reviews/queue";
import { listSlices } from "@/db/summaries/slices";
import { LOG_RETENTION_MS } from "@/lib/retention";
import type { LogCorrection, ReviewCase } from "@/lib/reviews/case";
import { correctionOf } from "@/lib/reviews/correction";
import type { Span } from "@/lib/time/period";
import { type Context, shared } from "@/server/context";

async function findCorrection(tx: Tx, item: ReviewCase, now: number): Promise<LogCorrection | null> {
  const evidence = await loadEvidence(tx, item.id);
  if (!evidence) return null;
  const { all, counted } = await loggedMessages(tx, item, {
    start: Math.floor(item.firstAt) - 1,
    end: Math.ceil(item.lastAt) + 1,
  });
  if (all.length === 0 && (await hasVanished(tx, item.userId))) return null;
  // Pruning takes the oldest rows of the whole log, and a game may keep fewer days than the usual.
  const prunedBefore = Math.max(now - LOG_RETENTION_MS, (await logStart(tx)) ?? Number.POSITIVE_INFINITY);
  // Retried writes are no correction, whether or not the case holds them.
  return (
    correctionOf(evidence.messages, all, prunedBefore) &&
    correctionOf(evidence.messages, counted, prunedBefore)
  );
}

function missingFrom(others: Map<string, Span>, slices: Map<string, Span>): Span[] {
  return [...slices].filter(([name]) => !others.has(name)).map(([, span]) => span);
}

/** Checks the cases in those stretches of the log whose summaries have changed since the last call. */
export async function retireCorrected(context: Context): Promise<void> {
  const { db } = context;
  const memory = shared(context, "review checks", () => ({ slices: new Map<string, Span>(), isFirst: true }));
  const stored = await db.read("list slices", listSlices);
  const slices = new Map<string, Span>(stored.map((slice) => [`${slice.start} ${slice.checksum}`, slice]));
  const changed = [...missingFrom(memory.slices, slices), ...missingFrom(slices, memory.slices)];
  if (changed.length === 0) return;

  const isTouched = ({ firstAt, lastAt }: ReviewCase): boolean =>
    memory.isFirst || changed.some(({ start, end }) => start <= lastAt && end > firstAt);
  for (const item of await db.read("review cases", listCases)) {
    if (item.retired || !isTouched(item)) continue;
    const correction = await db.read("check review case", (tx) => findCorrection(tx, item, context.now()), {
      snapshot: true,
    });
    if (correction)
      await db.write("retire review case", (tx) => retireCase(tx, item.id, correction, context.now()));
  }
  Object.assign(memory, { slices, isFirst: false });
}
