import { and, eq, gt, inArray, lt } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { sliceParts, slices, syncStates } from "@/db/schema/summaries";
import type { Packed } from "@/lib/summaries/packed";
import { fromBytes, toBytes } from "@/lib/summaries/packed-bytes";
import { type SheetName, toSheets } from "@/lib/summaries/sheets";
import { SLICE_FORMAT, type Slice } from "@/lib/summaries/slice";
import type { Span } from "@/lib/time/period";

export type StoredSlice = typeof slices.$inferSelect;

/** Those of another format wait for the next sync to replace them. */
export function listSlices(tx: Tx, timeZone: string): Promise<StoredSlice[]> {
  const readable = tx
    .select({ timeZone: syncStates.timeZone })
    .from(syncStates)
    .where(and(eq(syncStates.timeZone, timeZone), eq(syncStates.format, SLICE_FORMAT)));
  return tx.select().from(slices).where(inArray(slices.timeZone, readable)).orderBy(slices.start);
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
    .values(
      Object.entries(toSheets(parts)).map(([name, sheet]) => ({ sliceId, name, packed: toBytes(sheet) })),
    );
}

export async function loadSheet(tx: Tx, name: SheetName, sliceIds: string[]): Promise<Map<string, Packed>> {
  const stored = await tx
    .select()
    .from(sliceParts)
    .where(and(inArray(sliceParts.sliceId, sliceIds), eq(sliceParts.name, name)));
  return new Map(stored.map(({ sliceId, packed }) => [sliceId, fromBytes(packed)]));
}
