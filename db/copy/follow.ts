import { type SQL, sql } from "drizzle-orm";
import type { Workspace } from "@/db/copy/copy";
import { type Columns, csvTable, list, localDay, name } from "@/db/copy/sql";
import { epochMs, onlyRow, type Tx } from "@/db/database";
import { isHidden, VISIBLE_HISTORY } from "@/db/erasure/hidden-players";
import { epochMicros } from "@/db/summaries/log-columns";
import type { Removals } from "@/db/summaries/status";
import { STATE_COLUMNS, STATE_FORMAT } from "@/lib/population/columns";
import { PLAYER_GROUPS } from "@/lib/stats/moments";

/** One of our tables in Postgres that the copy holds too. */
export type Source = {
  table: string;
  /** In Postgres: `serial`, which rises with each new row, a `hash` that tells rows of one serial apart, then `columns`. */
  select: SQL;
  columns: Columns;
  /** What the copy keeps of `columns`. */
  stored: (timeZone: string) => SQL;
  /** A new row replaces the one that has the same value here. */
  key: string;
  /** People withdraw its rows, so all of them are compared every time. */
  shrinks?: boolean;
  /** The mark whose change has all its rows compared, where that is not `removals`. */
  auditedOn?: keyof Removals;
};

/** The columns of a state, from the `summary` line. */
export const STATE_VALUES: SQL = list(
  Object.entries(STATE_COLUMNS).map(([column, type], index) =>
    sql.raw(`nullif(string_split(summary, ' ')[${index + 1}], '')::${type} as "${column}"`),
  ),
);

export const SOURCES: Source[] = [
  {
    table: "directory",
    select: sql`select key as serial, uuid_hash(user_id) as hash, user_id,
                       get_byte(sha256(uuid_send(user_id)), 0) % ${PLAYER_GROUPS}::int
                from shadowboard.players`,
    columns: { userId: "uuid", group: "tinyint" },
    stored: () => sql`serial::integer as player, userId, "group"`,
    key: "player",
  },
  {
    table: "states",
    select: sql`select revision as serial, hashint8(row_version) # uuid_hash(user_id) as hash, key, summary
                from shadowboard.state_summaries where format = ${STATE_FORMAT}`,
    columns: { player: "integer", summary: "varchar" },
    stored: () => sql`player, ${STATE_VALUES}`,
    key: "player",
  },
  {
    table: "assignments",
    select: sql`select id as serial, uuid_hash(user_id) # timestamp_hash(recorded_at::timestamp) as hash,
                       user_id, cohort, phase, source, ${epochMicros(sql`effective_at`)}
                from ${VISIBLE_HISTORY} entry`,
    columns: { userId: "uuid", cohort: "varchar", phase: "integer", source: "varchar", since: "double" },
    stored: (timeZone: string) =>
      sql`userId, cohort, phase, source, since, ${localDay(sql`since / 1000`, timeZone)} as day`,
    key: "serial",
  },
  {
    table: "histories",
    select: sql`select revision as serial, uuid_hash(user_id) # hashint8(revision) as hash, user_id, to_json(changes)::text
                from shadowboard.state_histories history where not ${isHidden(sql`history.user_id`)}`,
    columns: { userId: "uuid", changes: "varchar" },
    stored: () => sql`userId, changes::bigint[] as changes`,
    key: "userId",
  },
  {
    table: "listed",
    select: sql`select id as serial, uuid_hash(user_id) # segment_id as hash, segment_id, user_id
                from shadowboard.listed_players listed where not ${isHidden(sql`listed.user_id`)}
                  and segment_id in (select id from shadowboard.segments where rule is null)`,
    columns: { segment: "integer", userId: "uuid" },
    stored: () => sql`segment, userId`,
    key: "serial",
  },
  {
    table: "releases",
    select: sql`select id as serial, hashtext(name) as hash, name, ${epochMs(sql`at`)}
                from shadowboard.releases where withdrawn_at is null`,
    columns: { name: "varchar", since: "double" },
    stored: () => sql`name, since`,
    key: "serial",
    shrinks: true,
  },
  {
    // A row for each stretch of time, and one for each player.
    table: "exclusions",
    select: sql`select coalesce(2 * listed.id + 1, 2 * rule.id) as serial, coalesce(uuid_hash(user_id), rule.id) as hash,
                       user_id, ${epochMs(sql`starts_at`)} as starts, ${epochMs(sql`ends_at`)} as ends
                from shadowboard.exclusions rule left join shadowboard.excluded_players listed on exclusion_id = rule.id
                where withdrawn_at is null and (starts_at is not null or user_id in (select user_id from shadowboard.players))`,
    columns: { userId: "uuid", start: "double", end: "double" },
    stored: () => sql`userId, start, "end"`,
    key: "serial",
    shrinks: true,
  },
  {
    // `userId` is NULL for the whole game. The `or` also lets Postgres find the last serial by its index.
    table: "signals",
    auditedOn: "signalRemovals",
    select: sql`select id as serial, hashtext(name) # hashfloat8(value) as hash, name, value, user_id, ${epochMicros(sql`at`)}
                from shadowboard.signals sent where user_id is null or not ${isHidden(sql`sent.user_id`)}`,
    columns: { name: "varchar", value: "double", userId: "uuid", stamp: "double" },
    stored: (timeZone: string) =>
      sql`name, value, userId, stamp::bigint as stamp, ${localDay(sql`stamp / 1000`, timeZone)} as day`,
    key: "serial",
  },
  {
    // A hidden player is no member of a rollout, so their rows are never read.
    table: "kept_activity",
    select: sql`select id as serial, uuid_hash(user_id) # messages as hash, phase, attempt, user_id, days_in, is_earlier,
                       chapter, experience, logged, messages, sessions, first_stamp, last_stamp, first_opening
                from shadowboard.kept_activity`,
    columns: {
      ...{ phase: "integer", attempt: "integer", userId: "uuid", daysIn: "integer", isEarlier: "boolean" },
      ...{
        chapter: "tinyint",
        experience: "varchar",
        logged: "integer",
        messages: "integer",
        sessions: "integer",
      },
      ...{ firstStamp: "bigint", lastStamp: "bigint", firstOpening: "bigint" },
    },
    stored: (timeZone: string) =>
      sql`columns(* exclude (serial, hash)), ${localDay(sql`firstStamp / 1000`, timeZone)} as day`,
    key: "serial",
  },
];

const MARKS = { serial: "bigint", hash: "integer" };

export function storedRows({ stored }: Source, rows: SQL, timeZone: string): SQL {
  return sql`select serial, hash, ${stored(timeZone)} from ${rows}`;
}

export function exportedColumns({ columns }: Source): Columns {
  return { ...MARKS, ...columns };
}

type Totals = { last: number; rows: number; hashes: number };

/**
 * Brings a source's table up to date, and leaves the rows that came or went in the temporary `<table>_changes`.
 * Rows go without a trace in Postgres, so `audit` compares all of them.
 */
export async function follow(
  tx: Tx,
  { rows, withFile }: Workspace,
  source: Source,
  { audit, timeZone }: { audit: boolean; timeZone: string },
): Promise<void> {
  const [table, changes, key] = [name(source.table), name(`${source.table}_changes`), name(source.key)];
  const totals = sql`coalesce(max(serial), 0)::float8 as last
    ${sql.raw(audit || source.shrinks ? ", count(*)::float8 as rows, coalesce(sum(hash), 0)::float8 as hashes" : "")}`;
  const held = async (): Promise<Totals> =>
    (await rows<Totals>(sql`select ${totals} from ${table}`))[0] as Totals;
  const fetch = (select: SQL, into: (file: string) => SQL): Promise<unknown> =>
    withFile(async (file) => {
      await tx.copyOut(select, file);
      await rows(sql`create or replace temp table fetched as ${into(file)}`);
    });

  async function addFrom(first: number): Promise<void> {
    await fetch(
      sql`select * from (${source.select}) source where serial >= ${first}`,
      (file) => sql`from (${storedRows(source, csvTable(file, exportedColumns(source)), timeZone)})
        anti join (select serial from ${table} where serial >= ${first}) using (serial)`,
    );
    await rows(sql`delete from ${table} where ${key} in (select ${key} from fetched);
      insert into ${table} from fetched; insert into ${changes} from fetched`);
  }

  await rows(sql`create temp table ${changes} as from ${table} limit 0`);
  const wanted = await onlyRow<Totals>(tx, sql`select ${totals} from (${source.select}) source`);
  const { last } = await held();
  if (wanted.last > last) await addFrom(last + 1);
  if (JSON.stringify(await held()) === JSON.stringify(wanted)) return;

  await fetch(
    sql`select serial, hash from (${source.select}) source`,
    (file) => sql`from ${csvTable(file, MARKS)}`,
  );
  // Written anew, since a deleted row would stay in the file, and may be an erased player's.
  await rows(sql`insert into ${changes} from ${table} anti join fetched using (serial, hash);
    create or replace table ${table} as from ${table} semi join fetched using (serial, hash)`);
  const [lacking] = await rows<{ first: number | null }>(
    sql`select min(serial) as first from fetched anti join ${table} using (serial)`,
  );
  if (lacking?.first) await addFrom(lacking.first);
}
