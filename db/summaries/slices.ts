import { deserialize, serialize } from "node:v8";
import { and, eq, gt, inArray, lt } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { sliceParts, slices } from "@/db/schema/summaries";
import { recordOf } from "@/lib/records";
import type { Column, Packed } from "@/lib/summaries/packed";
import { PART_NAMES, type PartName, type Slice } from "@/lib/summaries/slice";
import type { Span } from "@/lib/time/period";

export type StoredSlice = typeof slices.$inferSelect;

export function listSlices(tx: Tx, timeZone: string): Promise<StoredSlice[]> {
  return tx.select().from(slices).where(eq(slices.timeZone, timeZone)).orderBy(slices.start);
}

export function deleteSlicesTouching(tx: Tx, timeZone: string, { start, end }: Span): Promise<Span[]> {
  return tx
    .delete(slices)
    .where(and(eq(slices.timeZone, timeZone), lt(slices.start, end), gt(slices.end, start)))
    .returning({ start: slices.start, end: slices.end });
}

export async function saveSlice(
  tx: Tx,
  timeZone: string,
  { parts, ...header }: Slice,
  checksum: number,
): Promise<void> {
  const sliceId = crypto.randomUUID();
  await tx.insert(slices).values({ ...header, id: sliceId, timeZone, checksum });
  await tx
    .insert(sliceParts)
    .values(PART_NAMES.map((name) => ({ sliceId, name, packed: serialize(parts[name]) })));
}

/** Deserialised arrays are views into the driver's buffer. Copies let go of it. */
function unpack(bytes: Uint8Array): Packed {
  const { segments, starts, key, columns }: Packed = deserialize(bytes);
  const copies = new Map(Object.values(columns).map((column) => [column, column.slice()]));
  return {
    segments: segments.slice(),
    starts: starts.slice(),
    key: key.slice(),
    columns: recordOf(Object.keys(columns), (name) => copies.get(columns[name] as Column) as Column),
  };
}

export async function loadPart(tx: Tx, name: PartName, sliceIds: string[]): Promise<Map<string, Packed>> {
  const stored = await tx
    .select()
    .from(sliceParts)
    .where(and(inArray(sliceParts.sliceId, sliceIds), eq(sliceParts.name, name)));
  return new Map(stored.map(({ sliceId, packed }) => [sliceId, unpack(packed)]));
}
