import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "d3-array";
import { type SQL, sql } from "drizzle-orm";
import { SCORE_COLUMNS, typeOf } from "@/db/copy/columns";
import type { Workspace } from "@/db/copy/copy";
import { readLabels, relabel } from "@/db/copy/labels";
import { type Columns, list, name, stampedIn, stampOf, tableOf } from "@/db/copy/sql";
import { followStateChanges, joinRecordedMood } from "@/db/copy/state-changes";
import type { Tx } from "@/db/database";
import { listSlices, type Slice, sliceFile } from "@/db/summaries/slices";
import { SESSION_GAP_MS } from "@/lib/game";
import { DIMENSIONS, dimensionsOf } from "@/lib/query/dimensions";
import { recordOf } from "@/lib/records";
import { QUARTER_MS } from "@/lib/summaries/layout";
import { REPEAT_WINDOW_MS } from "@/lib/summaries/log-row";
import { localTime, type Span, splitSpan } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";

export const MESSAGE_COLUMNS: Columns = {
  id: "bigint",
  player: "integer",
  group: "tinyint",
  /** Epoch microseconds. */
  stamp: "bigint",
  hourStart: "double",
  /** A hash of `message_id`. */
  message: "bigint",
  entry: "bigint",
  repeated: "boolean",
  /** Whether it opens a session. */
  opens: "boolean",
  faulty: "boolean",
  /** Whether `total_messages` says that the player had written before. */
  continues: "boolean",
  excluded: "boolean",
  ...recordOf(SCORE_COLUMNS, () => "smallint"),
  latency: "bigint",
  ...recordOf(dimensionsOf("message"), typeOf),
};

/** Enough to keep every core busy, and few enough to sort in memory. */
const BATCH_ROWS = 350_000;

/** Whether a row repeats another or opens a session depends on its neighbours this far either way. */
const REACH_MS = REPEAT_WINDOW_MS + SESSION_GAP_MS;

/** A stretch whose messages change, with the slices that now fill it. */
type Batch = Span & { slices: Slice[]; messages: number };

function batchesOf(added: Slice[], removed: Span[]): Batch[] {
  const changes = [
    ...added.map((slice) => ({ ...slice, slices: [slice] })),
    ...removed.map((span) => ({ ...span, slices: [], messages: 0 })),
  ].sort((a, b) => a.start - b.start);
  const batches: Batch[] = [];
  for (const { start, end, slices, messages } of changes) {
    const last = batches.at(-1);
    if (!last || start > last.end + REACH_MS || last.messages + messages > BATCH_ROWS)
      batches.push({ start, end, slices, messages });
    else {
      last.slices.push(...slices);
      Object.assign(last, { end: Math.max(last.end, end), messages: last.messages + messages });
    }
  }
  return batches;
}

function widened({ start, end }: Span, ms: number): Span {
  return { start: start - ms, end: end + ms };
}

/** The local hour of each quarter of a UTC hour in the span. Every zone's hours begin on one. */
function localHours(span: Span, timeZone: string): SQL {
  const whole = { start: spanAround(span.start, "hour", timeZone).start, end: span.end };
  const hours = splitSpan(whole, "hour", timeZone).map(({ start, end }) => ({
    hourStart: start,
    until: end,
    local_hour: localTime(start, timeZone).toFormat("yyyy-MM-dd HH:mm:ss"),
  }));
  return sql`(select hourStart, local_hour, unnest(range(hourStart // ${QUARTER_MS}, ceil(until / ${QUARTER_MS})::bigint)) as quarter
    from ${tableOf(hours, { hourStart: "bigint", until: "bigint", local_hour: "timestamp" })})`;
}

/** The entry in force at a time is the last recorded among those that had taken effect. */
const ENTRIES_IN_FORCE = sql`(
  select player, assignments.serial as entry, cohort as assigned_cohort, since,
         coalesce(min(since) over (partition by player order by entry desc
                                   rows between unbounded preceding and 1 preceding), 'infinity') as until
  from assignments join directory using (userId) where player in (from arrived select player))`;

/** The arrived rows and their neighbours, each with whether it repeats another and whether it opens a session. */
function judged(span: Span): SQL {
  return sql`
    with nearby as (
      select *, true as is_new from arrived
      union all
      select id, player, stamp, message, false as is_new from messages
      where ${stampedIn(widened(span, 2 * REACH_MS))} and player in (from logged_changes)
    ), repeats as (
      select distinct id, stamp, true as repeated
      from nearby semi join (select player, message from nearby where message is not null group by all having count(*) > 1)
        using (player, message)
      qualify id > min(id) over (partition by player, message order by stamp
        range between ${stampOf(REPEAT_WINDOW_MS)} preceding and ${stampOf(REPEAT_WINDOW_MS)} following)
    )
    select id, stamp, is_new, repeats.repeated is not null as repeated,
           coalesce(stamp - lag(if(repeats.repeated, null, stamp) ignore nulls) over (partition by player order by stamp, id)
                    > ${stampOf(SESSION_GAP_MS)}, true) as opens
    from nearby left join repeats using (id, stamp)`;
}

/** `logged` is the table of the batch's rows. Only its few keys are ever sorted. */
async function loadBatch(workspace: Workspace, batch: Batch, logged: SQL, timeZone: string): Promise<void> {
  const { rows } = workspace;
  await rows(sql`create or replace temp table arrived as select id, player, stamp, message from ${logged}`);
  const dimensions = dimensionsOf("message").map((each) => sql.raw(`${DIMENSIONS[each].sql} as "${each}"`));
  const neighbours = sql`${stampedIn(widened(batch, REACH_MS))}`;
  await rows(sql`
    insert into logged_changes select distinct player from arrived;
    create or replace temp table judged as ${judged(batch)};
    create or replace temp table rejudged as
      select messages.rowid as position, day, judged.repeated, judged.opens
      from (select rowid, * from messages where ${neighbours}) messages join judged using (id, stamp)
      where not is_new and (messages.repeated, messages.opens) <> (judged.repeated, judged.opens);
    insert into changed_days select distinct day from rejudged;
    update messages set repeated = rejudged.repeated, opens = rejudged.opens from rejudged
    where ${neighbours} and messages.rowid = position`);
  if (batch.messages === 0) return;
  const { release, excluded } = await readLabels(workspace);
  await rows(sql`
    insert into messages by name
    select logged.* exclude (named_release, logged_chapter, total_messages), "group", hourStart, entry,
           repeated is true as repeated, opens is true as opens,
           least(${list(SCORE_COLUMNS.map(name))}) < 0 as faulty, coalesce(total_messages > 1, false) as continues,
           ${list(dimensions)}
    from (select *, ${release} as named_release, ${excluded} as excluded from ${logged}) logged
    join directory using (player)
    join ${localHours(batch, timeZone)} on quarter = floor(stamp / ${stampOf(QUARTER_MS)})::bigint
    left join (from judged where is_new and (repeated or opens)) using (id, stamp)
    left join ${ENTRIES_IN_FORCE} entry on entry.player = logged.player and stamp >= since and stamp < until
    ${joinRecordedMood("logged", batch)}`);
  await rows(sql`insert into changed_days select distinct day from messages where ${stampedIn(batch)}`);
}

/** Writes the slices' files into `folder`, and gives their rows as a table. */
async function fetchSlices(tx: Tx, slices: Slice[], folder: string): Promise<SQL> {
  if (slices.length === 0) return sql`(from messages limit 0)`;
  await mkdir(folder);
  for (const { id } of slices) await writeFile(join(folder, id), await sliceFile(tx, id));
  return sql`read_parquet([${list(slices.map(({ id }) => sql`${join(folder, id)}`))}], hive_partitioning = false)`;
}

/** The slices in which a message's cohort may have changed. */
async function reassignedSlices({ rows }: Workspace): Promise<Set<string>> {
  const found = await rows<{ id: string }>(sql`
    select distinct slices.id
    from (select player, min(since) as since from assignments_changes join directory using (userId) group by all) moved
    join (from messages where stamp >= (select greatest(min(since), -9e18)::bigint from assignments_changes where since < 9e18))
      messages using (player)
    asof join slices on stamp / 1000 >= slices.start
    where stamp >= since`);
  return new Set(found.map(({ id }) => id));
}

/**
 * Makes `messages` hold just the slices that Postgres has, and counts its rows. The players and the days that this
 * touches are left in the temporary `logged_changes` and `changed_days`.
 */
export async function loadSlices(tx: Tx, workspace: Workspace, timeZone: string): Promise<number> {
  const { rows } = workspace;
  const [wanted, held] = [await listSlices(tx), await rows<Span & { id: string }>(sql`from slices`)];
  const reassigned = await reassignedSlices(workspace);
  const isKept = (id: string): boolean =>
    !reassigned.has(id) && wanted.some((slice) => slice.id === id) && held.some((slice) => slice.id === id);
  const [added, removed] = [wanted.filter(({ id }) => !isKept(id)), held.filter(({ id }) => !isKept(id))];

  await rows(
    sql`create temp table logged_changes (player integer); create temp table changed_days (day date)`,
  );
  for (const span of removed) {
    await rows(sql`
      insert into logged_changes select distinct player from messages where ${stampedIn(span)};
      insert into changed_days select distinct day from messages where ${stampedIn(span)};
      delete from messages where ${stampedIn(span)}`);
  }
  await relabel(workspace);
  await followStateChanges(workspace);
  const batches = batchesOf(added, removed);
  for (const batch of batches) {
    await workspace.withFile(async (folder) =>
      loadBatch(workspace, batch, await fetchSlices(tx, batch.slices, folder), timeZone),
    );
  }
  if (batches.length > 0)
    await rows(sql`delete from slices; insert into slices from ${tableOf(wanted, SLICE_COLUMNS)}`);
  return sum(wanted, ({ messages }) => messages);
}

export const SLICE_COLUMNS: Columns = { id: "varchar", start: "double", end: "double" };
