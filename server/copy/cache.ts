import { LRUCache } from "lru-cache";
import type { Copy } from "@/db/copy/copy";
import type { Status } from "@/lib/summaries/status";
import { countedUntil } from "@/lib/time/period";
import { type Context, shared } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { readStatus } from "@/server/summaries/status";

// The revision cache. An answer stands until the revision changes, or for the minute under way, since ranges
// and windows move with the clock.

const MOST_ANSWERS = 60;
/** An open page asks again after each revision. One that has not for this long has been closed. */
const WATCHED_MS = 15_000;

/** What an answer is made from. */
export type Sources = { context: Context; copy: Copy; status: Status };

type Compute<Value> = (sources: Sources) => Promise<Value>;

type Entry = {
  compute: Compute<unknown>;
  version: string;
  value: Promise<unknown>;
  /** Those who are waiting. The work is cancelled when the last of them leaves. */
  readers: number;
  cancel: AbortController;
  asked: { at: number; version: string; again: boolean };
};

function cacheOf(context: Context): LRUCache<string, Entry> {
  return shared(context, "answers", () => new LRUCache({ max: MOST_ANSWERS }));
}

function versionOf({ revision, backfill }: Status, now: number): string {
  return `${revision} ${backfill === null} ${countedUntil(now)}`;
}

function begin(
  context: Context,
  key: string,
  status: Status,
  { compute, asked }: Pick<Entry, "compute" | "asked">,
): Entry {
  const [cache, cancel] = [cacheOf(context), new AbortController()];
  const own = { ...context, signal: cancel.signal };
  const value = currentCopy(own, status.revision).then((copy) =>
    compute({ context: own, copy, status: { ...status, cohorts: copy.cohorts } }),
  );
  const entry = { compute, asked, value, cancel, readers: 0, version: versionOf(status, context.now()) };
  value.catch(() => cache.peek(key) === entry && cache.delete(key));
  cache.set(key, entry);
  return entry;
}

async function awaited({ signal }: Context, entry: Entry): Promise<unknown> {
  const leave = (): void => {
    if (--entry.readers === 0) entry.cancel.abort();
  };
  entry.readers++;
  if (signal?.aborted) leave();
  signal?.addEventListener("abort", leave);
  return entry.value.finally(() => signal?.removeEventListener("abort", leave));
}

/** `key` must name everything that the answer depends on, other than the revision and the clock. Don't change the answer. */
export async function cached<Value>(
  context: Context,
  key: unknown[],
  compute: Compute<Value>,
  known?: Status,
): Promise<Value> {
  const [name, status] = [JSON.stringify(key), known ?? (await readStatus(context))];
  const [last, version] = [cacheOf(context).get(name), versionOf(status, context.now())];
  const again = last !== undefined && (last.asked.again || last.asked.version !== version);
  const asked = { at: performance.now(), version, again };
  const isUsable = last?.version === version && !last.cancel.signal.aborted;
  const entry = isUsable ? Object.assign(last, { asked }) : begin(context, name, status, { compute, asked });
  return (await awaited(context, entry)) as Value;
}

/** A cached report, which says how fresh the summaries are now rather than when it was made. */
export async function cachedReport<Report extends { status: Status }>(
  context: Context,
  key: unknown[],
  compute: Compute<Report>,
): Promise<Report> {
  const status = await readStatus(context);
  const report = await cached(context, key, compute, status);
  return { ...report, status: { ...status, cohorts: report.status.cohorts } };
}

const COSTLY_MS = 1_000;
/** A costly answer is kept this many times as long as it took, which bounds its share of the machine. */
const KEPT_FACTOR = 30;

/**
 * For a search that an open page must not repeat with every new message. One that took over a second outlives new
 * rows for a while, but no change that a person makes.
 */
export async function keptIfCostly<Value extends object>(
  context: Context,
  key: unknown[],
  compute: () => Promise<Value>,
): Promise<Value> {
  const kept = shared(context, "costly answers", () => new LRUCache<string, object>({ max: MOST_ANSWERS }));
  const { revision, backfill } = await readStatus(context);
  const [, lastAuditEntry] = revision.split(".");
  const [name, started] = [JSON.stringify([key, lastAuditEntry, backfill === null]), performance.now()];
  const value = (kept.get(name) as Value | undefined) ?? (await compute());
  const took = performance.now() - started;
  if (took > COSTLY_MS) kept.set(name, value, { ttl: Math.round(KEPT_FACTOR * took) });
  return value;
}

/** Works out again what open pages are about to ask for, and lets go of other answers that are out of date. */
export async function renewWatched(context: Context): Promise<void> {
  const [cache, status] = [cacheOf(context), await readStatus(context)];
  for (const key of [...cache.keys()]) {
    const entry = cache.peek(key);
    if (!entry || entry.version === versionOf(status, context.now())) continue;
    if (performance.now() - entry.asked.at > WATCHED_MS) cache.delete(key);
    // Its reader meets the same failure, and reports it.
    else if (entry.asked.again) await awaited(context, begin(context, key, status, entry)).catch(() => {});
  }
}
