import { readFile } from "node:fs/promises";
import { and, count, eq, getTableColumns, gt, gte, lt, max, sql } from "drizzle-orm";
import { SCORE_COLUMNS } from "@/db/copy/columns";
import type { Workspace } from "@/db/copy/copy";
import { csvTable } from "@/db/copy/sql";
import type { Tx } from "@/db/database";
import { logSlices, staleSlices } from "@/db/schema/summaries";
import { during, epochMicros, ROW_HASH } from "@/db/summaries/log-columns";
import { recordOf } from "@/lib/records";
import { EXCLUDED, MAX_LATENCY_MS, MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import type { Span } from "@/lib/time/period";

/** Raise this with any change to what a slice holds, and the next sync builds them all again. */
export const SLICE_FORMAT = 5;

export type Slice = Omit<typeof logSlices.$inferSelect, "parquet">;

const { parquet: _, ...HEADER } = getTableColumns(logSlices);

/** Those of another format wait for the next sync to replace them. */
export function listSlices(tx: Tx): Promise<Slice[]> {
  return tx
    .select(HEADER)
    .from(logSlices)
    .where(sql`exists (select from shadowboard.log_sync where format = ${SLICE_FORMAT})`)
    .orderBy(logSlices.start);
}

export async function sliceFile(tx: Tx, id: string): Promise<Uint8Array> {
  const [slice] = await tx.select({ parquet: logSlices.parquet }).from(logSlices).where(eq(logSlices.id, id));
  if (!slice) throw new Error("The slice is gone: list slices and read them in one snapshot.");
  return slice.parquet;
}

export function deleteSlicesTouching(tx: Tx, { start, end }: Span): Promise<Span[]> {
  return tx
    .delete(logSlices)
    .where(and(lt(logSlices.start, end), gt(logSlices.end, start)))
    .returning({ start: logSlices.start, end: logSlices.end });
}

const EXPORTED = {
  id: "bigint",
  player: "integer",
  stamp: "bigint",
  message: "bigint",
  logged_chapter: "integer",
  total_messages: "integer",
  ...recordOf([...SCORE_COLUMNS, "latency"], () => "double"),
  hash: "integer",
};

/** `readScore` and `readLatency` in SQL. */
function hundredths(column: string, most: number, type: string): string {
  return `case when ${column} between 0 and ${most} then round(${column} * ${SCALE})
    when ${column} is null then ${EXCLUDED.missing} when isnan(${column}) then ${EXCLUDED.notANumber}
    else ${EXCLUDED.outOfRange} end::${type} as ${column}`;
}

const STORED = sql.raw(`id, player, stamp, message, logged_chapter, total_messages,
  ${SCORE_COLUMNS.map((column) => hundredths(column, MAX_SCORE, "smallint"))},
  ${hundredths("latency", MAX_LATENCY_MS, "bigint")}`);

/** Stores the log's rows in `span` as one slice, if there are any. Their players must have keys. */
export async function buildSlice(tx: Tx, { rows, withFile }: Workspace, span: Span): Promise<void> {
  await withFile(async (csv) => {
    await tx.copyOut(
      sql`select log.id, player.key, ${epochMicros(sql`log."timestamp"`)}::int8, uuid_hash_extended(log.message_id, 0),
                 log.chapter, log.total_messages, ${sql.raw(SCORE_COLUMNS.join())}, log.bayesian_latency_ms, ${ROW_HASH}
          from bayesian_shadow_log log join shadowboard.players player using (user_id) where ${during(span)}`,
      csv,
    );
    await rows(
      sql`create or replace temp table exported as select ${STORED}, hash from ${csvTable(csv, EXPORTED)}`,
    );
  });
  const [header] = await rows<Omit<Slice, "id" | keyof Span>>(
    sql`select count(*) as messages, floor(min(stamp) / 1000) as oldestAt, floor(max(stamp) / 1000) as newestAt,
               sum(hash) % 4294967296 as checksum from exported`,
  );
  if (!header?.messages) return;
  await withFile(async (file) => {
    await rows(
      sql`copy (select * exclude (hash) from exported order by player, stamp) to ${file} (format parquet, compression zstd, parquet_version v2)`,
    );
    await tx.insert(logSlices).values({ ...span, ...header, parquet: await readFile(file) });
  });
}

export async function markStale(tx: Tx, moments: number[]): Promise<void> {
  if (moments.length === 0) return;
  await tx.execute(sql`
    insert into shadowboard.stale_slices select unnest(${sql.param(moments)}::float8[]) on conflict do nothing`);
}

export async function staleQueue(tx: Tx): Promise<{ length: number; newest: number | null }> {
  const [queue] = await tx.select({ length: count(), newest: max(staleSlices.at) }).from(staleSlices);
  return queue ?? { length: 0, newest: null };
}

export async function clearStale(tx: Tx, { start, end }: Span): Promise<void> {
  await tx.delete(staleSlices).where(and(gte(staleSlices.at, start), lt(staleSlices.at, end)));
}
