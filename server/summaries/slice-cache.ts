import { LRUCache } from "lru-cache";
import type { Tx } from "@/db/database";
import { listSlices, loadPart, type StoredSlice } from "@/db/summaries/slices";
import { recordOf } from "@/lib/records";
import { byteSize, type Packed } from "@/lib/summaries/packed";
import { PART_NAMES, type PartName, type Slice } from "@/lib/summaries/slice";
import { isWithin, type Span } from "@/lib/time/period";
import { askTogether } from "@/server/ask-together";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

/** Past this, the parts used least are read again when asked for. */
const MAX_CACHED_BYTES = 512 * 2 ** 20;
const SLICES_A_QUERY = 8;

export const ALL_TIME: Span = { start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY };

type Cache = LRUCache<string, Packed>;
type Loaded<Name extends PartName> = (StoredSlice & Slice<Name>)[];

function cacheOf(context: Context): Cache {
  const sizeCalculation = (part: Packed): number => byteSize(part) + 1;
  return shared(context, "slices", () => new LRUCache({ maxSize: MAX_CACHED_BYTES, sizeCalculation }));
}

function cacheKey(sliceId: string, name: PartName): string {
  return `${sliceId} ${name}`;
}

function currentSlices(context: Context): Promise<StoredSlice[]> {
  const { db, settings } = context;
  return askTogether(context, "slices", () =>
    db.read("list slices", (tx) => listSlices(tx, settings.timeZone)),
  );
}

/** A part that is not cached comes out undefined. */
function assemble<Name extends PartName>(
  cache: Cache,
  stored: StoredSlice[],
  names: readonly Name[],
): Loaded<Name> {
  return stored.map((slice) => ({
    ...slice,
    parts: recordOf(names, (name) => cache.get(cacheKey(slice.id, name))) as Slice<Name>["parts"],
  }));
}

async function load<Name extends PartName>(
  tx: Tx,
  cache: Cache,
  stored: StoredSlice[],
  names: readonly Name[],
): Promise<Loaded<Name>> {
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
        cache.set(cacheKey(slice.id, name), loaded.get(slice.id));
      }
    }
  }
  return slices;
}

/** `choose` picks among all current slices. It is asked again if they have to be read from the database. */
export async function readChosenSlices<Name extends PartName>(
  context: Context,
  names: readonly Name[],
  choose: (stored: StoredSlice[]) => StoredSlice[],
): Promise<Loaded<Name>> {
  const { db, settings } = context;
  const cache = cacheOf(context);
  const cached = assemble(cache, choose(await currentSlices(context)), names);
  if (cached.every((slice) => names.every((name) => slice.parts[name]))) return cached;

  return inTurn(context, "load slices", () =>
    db.read(
      "load slices",
      async (tx) => load(tx, cache, choose(await listSlices(tx, settings.timeZone)), names),
      { snapshot: true },
    ),
  );
}

/** The slices inside a span of whole days (or of whole hours, within the last 24), oldest first, with these parts. */
export function readSlices<Name extends PartName>(
  context: Context,
  span: Span,
  names: readonly Name[],
): Promise<Loaded<Name>> {
  return readChosenSlices(context, names, (stored) => stored.filter((slice) => isWithin(slice, span)));
}

/** Lets go of replaced slices, and of those parts of the current ones that are not wanted. */
export async function keepOnly(
  context: Context,
  isWanted: (slice: StoredSlice, name: PartName) => boolean,
): Promise<void> {
  const wanted = (await currentSlices(context)).flatMap((slice) =>
    PART_NAMES.filter((name) => isWanted(slice, name)).map((name) => cacheKey(slice.id, name)),
  );
  const [cache, kept] = [cacheOf(context), new Set(wanted)];
  for (const key of [...cache.keys()]) if (!kept.has(key)) cache.delete(key);
}
