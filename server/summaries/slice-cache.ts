import { LRUCache } from "lru-cache";
import type { Tx } from "@/db/database";
import { listSlices, loadPart, type StoredSlice } from "@/db/summaries/slices";
import { recordOf } from "@/lib/records";
import { byteSize, type Packed } from "@/lib/summaries/packed";
import { PART_NAMES, type PartName, type Slice } from "@/lib/summaries/slice";
import { resolvePeriod, type Span } from "@/lib/time/period";
import { type Context, clockOf, shared } from "@/server/context";

/** About 35 million log rows' worth. Past that, the parts used least are read again when asked for. */
const MAX_CACHED_BYTES = 512 * 2 ** 20;
const SLICES_A_QUERY = 8;

export const ALL_TIME: Span = { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY };

type Cache = { parts: LRUCache<string, Packed>; loading: Promise<unknown> };

function cacheOf(context: Context): Cache {
  return shared(context, "slices", () => ({
    parts: new LRUCache({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: (part: Packed): number => byteSize(part) + 1,
    }),
    loading: Promise.resolve(),
  }));
}

function cacheKey(sliceId: string, name: PartName): string {
  return `${sliceId} ${name}`;
}

async function slicesIn(tx: Tx, timeZone: string, { start, end }: Span): Promise<StoredSlice[]> {
  return (await listSlices(tx, timeZone)).filter((slice) => slice.start >= start && slice.end <= end);
}

/** A part that is not cached comes out undefined. */
function assemble<Name extends PartName>(
  { parts }: Cache,
  stored: StoredSlice[],
  names: readonly Name[],
): (StoredSlice & Slice<Name>)[] {
  return stored.map((slice) => ({
    ...slice,
    parts: recordOf(names, (name) => parts.get(cacheKey(slice.id, name))) as Slice<Name>["parts"],
  }));
}

async function load<Name extends PartName>(
  tx: Tx,
  cache: Cache,
  stored: StoredSlice[],
  names: readonly Name[],
): Promise<Slice<Name>[]> {
  const slices = assemble(cache, stored, names);
  for (const name of names) {
    const lacking = slices.filter((slice) => !slice.parts[name]);
    for (let first = 0; first < lacking.length; first += SLICES_A_QUERY) {
      const batch = lacking.slice(first, first + SLICES_A_QUERY);
      const loaded = await loadPart(
        tx,
        name,
        batch.map((slice) => slice.id),
      );
      for (const slice of batch) {
        Object.assign(slice.parts, { [name]: loaded.get(slice.id) });
        cache.parts.set(cacheKey(slice.id, name), loaded.get(slice.id));
      }
    }
  }
  return slices;
}

/** The slices inside a span of whole days (or of whole hours, within the last 24), oldest first, with these parts. */
export async function readSlices<Name extends PartName>(
  context: Context,
  span: Span,
  names: readonly Name[],
): Promise<Slice<Name>[]> {
  const { db, settings } = context;
  const cache = cacheOf(context);
  const cached = assemble(
    cache,
    await db.read("list slices", (tx) => slicesIn(tx, settings.timeZone, span)),
    names,
  );
  if (cached.every((slice) => names.every((name) => slice.parts[name]))) return cached;

  // One load at a time, so that twenty pages do not each fetch the same parts.
  const loaded = cache.loading.then(() =>
    db.read(
      "load slices",
      async (tx) => load(tx, cache, await slicesIn(tx, settings.timeZone, span), names),
      { snapshot: true },
    ),
  );
  cache.loading = loaded.catch(() => {});
  return loaded;
}

/** Loads what the preset ranges need before anyone asks, and lets go of slices that were replaced. */
export async function warmSlices(context: Context): Promise<void> {
  const presetSpan = (range: "24h" | "90d"): Span => resolvePeriod({ range }, clockOf(context));
  await readSlices(context, presetSpan("24h"), PART_NAMES);
  await readSlices(
    context,
    presetSpan("90d"),
    PART_NAMES.filter((name) => name !== "latencyByHour"),
  );

  const stored = await context.db.read("list slices", (tx) => listSlices(tx, context.settings.timeZone));
  const current = new Set(stored.flatMap((slice) => PART_NAMES.map((name) => cacheKey(slice.id, name))));
  const { parts } = cacheOf(context);
  for (const key of [...parts.keys()]) if (!current.has(key)) parts.delete(key);
}
