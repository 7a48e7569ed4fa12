import { LRUCache } from "lru-cache";
import type { Tx } from "@/db/database";
import { listSlices, loadSheet, type StoredSlice } from "@/db/summaries/slices";
import { byteSize, type Packed } from "@/lib/summaries/packed";
import { type ColumnSheet, SHEET_NAMES, type SheetName, toParts } from "@/lib/summaries/sheets";
import type { PartName, Slice } from "@/lib/summaries/slice";
import { isWithin, type Span } from "@/lib/time/period";
import { askTogether } from "@/server/ask-together";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

/** Past this, the sheets used least are read again when asked for. */
const MAX_CACHED_BYTES = 512 * 2 ** 20;
const SLICES_A_QUERY = 8;

export const ALL_TIME: Span = { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY };

type Cache = LRUCache<string, Packed>;
type Loaded<Name extends PartName> = (StoredSlice & Slice<Name>)[];
/** A sheet that is not cached is undefined. */
type Found = { slice: StoredSlice; sheets: Partial<Record<SheetName, Packed>> }[];

function cacheOf(context: Context): Cache {
  const sizeCalculation = (sheet: Packed): number => byteSize(sheet) + 1;
  return shared(context, "slices", () => new LRUCache({ maxSize: MAX_CACHED_BYTES, sizeCalculation }));
}

function cacheKey(sliceId: string, name: SheetName): string {
  return `${sliceId} ${name}`;
}

function currentSlices(context: Context): Promise<StoredSlice[]> {
  const { db, settings } = context;
  return askTogether(context, "slices", () =>
    db.read("list slices", (tx) => listSlices(tx, settings.timeZone)),
  );
}

function lookUp(cache: Cache, stored: StoredSlice[], names: readonly SheetName[]): Found {
  return stored.map((slice) => ({
    slice,
    sheets: Object.fromEntries(names.map((name) => [name, cache.get(cacheKey(slice.id, name))])),
  }));
}

async function load(
  tx: Tx,
  cache: Cache,
  stored: StoredSlice[],
  names: readonly SheetName[],
): Promise<Found> {
  const found = lookUp(cache, stored, names);
  for (const name of names) {
    const lacking = found.filter(({ sheets }) => !sheets[name]);
    for (let first = 0; first < lacking.length; first += SLICES_A_QUERY) {
      const batch = lacking.slice(first, first + SLICES_A_QUERY);
      const ids = batch.map(({ slice }) => slice.id);
      const loaded = await loadSheet(tx, name, ids);
      for (const { slice, sheets } of batch) {
        sheets[name] = loaded.get(slice.id);
        cache.set(cacheKey(slice.id, name), sheets[name]);
      }
    }
  }
  return found;
}

/** `choose` picks among all current slices. It is asked again if they have to be read from the database. */
export async function readChosenSlices<Name extends PartName>(
  context: Context,
  names: readonly (Name | ColumnSheet)[],
  choose: (stored: StoredSlice[]) => StoredSlice[],
): Promise<Loaded<Name>> {
  const { db, settings } = context;
  const cache = cacheOf(context);
  let found = lookUp(cache, choose(await currentSlices(context)), names);
  if (found.some(({ sheets }) => names.some((name) => !sheets[name]))) {
    found = await inTurn(context, "load slices", () =>
      db.read(
        "load slices",
        async (tx) => load(tx, cache, choose(await listSlices(tx, settings.timeZone)), names),
        { snapshot: true },
      ),
    );
  }
  return found.map(({ slice, sheets }) => ({ ...slice, parts: toParts(sheets) as Slice<Name>["parts"] }));
}

/** The slices inside a span of whole days (or of whole hours, within the last 24), oldest first, with these parts. */
export function readSlices<Name extends PartName>(
  context: Context,
  span: Span,
  names: readonly (Name | ColumnSheet)[],
): Promise<Loaded<Name>> {
  return readChosenSlices(context, names, (stored) => stored.filter((slice) => isWithin(slice, span)));
}

/** Lets go of replaced slices, and of those sheets of the current ones that are not wanted. */
export async function keepOnly(
  context: Context,
  isWanted: (slice: StoredSlice, name: SheetName) => boolean,
): Promise<void> {
  const wanted = (await currentSlices(context)).flatMap((slice) =>
    SHEET_NAMES.filter((name) => isWanted(slice, name)).map((name) => cacheKey(slice.id, name)),
  );
  const [cache, kept] = [cacheOf(context), new Set(wanted)];
  for (const key of [...cache.keys()]) if (!kept.has(key)) cache.delete(key);
}
