import { type SQL, sql } from "drizzle-orm";
import { answerOf } from "@/db/copy/ask";
import type { Copy, Workspace } from "@/db/copy/copy";
import { exportedColumns, follow, SOURCES, storedRows } from "@/db/copy/follow";
import { loadSlices, MESSAGE_COLUMNS, SLICE_COLUMNS } from "@/db/copy/load-slices";
import { loggedRows, playerRows, refreshPlayers } from "@/db/copy/players";
import { ROLLUPS, type Rollup } from "@/db/copy/rollups";
import { compile, definitions, list, name, stampOf, tableOf } from "@/db/copy/sql";
import { stateChangeRows } from "@/db/copy/state-changes";
import type { Tx } from "@/db/database";
import { refreshMembers } from "@/db/segments/members";
import { storedSegments } from "@/db/segments/stored-segments";
import { SLICE_FORMAT } from "@/db/summaries/slices";
import { copyMarks, type Removals, statusRow } from "@/db/summaries/status";
import { STATE_FORMAT } from "@/lib/population/columns";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME, EVERY_ROW, type View } from "@/lib/query/view";
import { type Clock, countedUntil, dayOf, resolvePeriod } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";

/** Raise this when the copy would be filled differently although its tables are the same. */
const COPY_FORMAT = 1;

/** Messages. The widest rollup holds over a kilobyte for each of its rows while it adds them up. */
const ROLLED_UP_AT_ONCE = 450_000;

/** From the messages, or from the larger rollups, which are filled first. */
function rollupRows(rollup: Rollup, view: View, timeZone: string): SQL {
  const larger = ROLLUPS.slice(ROLLUPS.indexOf(rollup) + 1);
  return sql`from ${answerOf({ timeZone, rolledUntil: view.span.end }, { ...rollup, view }, larger)}`;
}

function like(table: string, select: SQL): SQL {
  return sql`create table if not exists ${name(table)} as from (${select}) limit 0`;
}

function tables(timeZone: string): SQL[] {
  return [
    sql`create table messages (${definitions(MESSAGE_COLUMNS)})`,
    sql`create table slices (${definitions(SLICE_COLUMNS)})`,
    sql`create table progress as select ${ALL_TIME.start}::double as rolledUntil, '0' as erasure`,
    sql`create table segment_members (name varchar, member integer)`,
    ...SOURCES.map((source) =>
      like(source.table, storedRows(source, tableOf([], exportedColumns(source)), timeZone)),
    ),
    like("state_changes", stateChangeRows(sql`true`)),
    like("logged", loggedRows({ timeZone, rolledUntil: ALL_TIME.start }, sql`true`)),
    like("players", playerRows(timeZone, sql`true`)),
  ];
}

function rollupTables(timeZone: string): SQL[] {
  return ROLLUPS.toReversed().map((rollup) => like(rollup.table, rollupRows(rollup, EVERY_ROW, timeZone)));
}

/** All that decides what a copy holds. Any change to it, such as a new dimension, starts another copy. */
export function copyFormat(timeZone: string): string {
  const statements = [...tables(timeZone), ...rollupTables(timeZone)].map(compile);
  return JSON.stringify([COPY_FORMAT, SLICE_FORMAT, STATE_FORMAT, DIMENSIONS, statements]);
}

export async function ensureTables({ rows }: Workspace, timeZone: string): Promise<void> {
  if ((await rows(sql`from duckdb_tables() limit 1`)).length > 0) return;
  for (const statement of tables(timeZone)) await rows(statement);
}

/** Makes the rollups again for the days that have changed, and for those that have ended since `before`. */
async function rollUp({ rows }: Workspace, before: number, until: number, clock: Clock): Promise<void> {
  const { timeZone } = clock;
  if (before === ALL_TIME.start) for (const statement of rollupTables(timeZone)) await rows(statement);
  const days = await rows<{ day: string }>(sql`
    from (from changed_days union select day from messages where stamp >= ${stampOf(before)} and stamp < ${stampOf(until)})
    where day < ${dayOf(until, timeZone)}::date order by day`);
  if (days.length === 0) return;
  const batches = await rows<{ days: string[] }>(sql`
    select list(day order by day) as days
    from (select day, sum(coalesce(messages, 0)) over (order by day) // ${ROLLED_UP_AT_ONCE} as batch
          from ${tableOf(days, { day: "date" })} left join (select day, count(*) as messages from messages group by all) using (day))
    group by batch order by batch`);
  for (const { days: values } of batches) {
    const [start, end] = [values[0], values.at(-1)].map((day) =>
      resolvePeriod({ from: day, to: day }, clock),
    );
    const span = { start: start?.start ?? 0, end: end?.end ?? 0 };
    const view: View = { ...EVERY_ROW, span, conditions: [{ dimension: "day", values, negated: false }] };
    for (const rollup of ROLLUPS.toReversed()) {
      const table = name(rollup.table);
      await rows(sql`delete from ${table} where day in (${list(values.map((day) => sql`${day}::date`))})`);
      await rows(sql`insert into ${table} ${rollupRows(rollup, view, timeZone)}`);
    }
  }
}

/**
 * `erased` says that a player has been erased since the last
 * refresh. A segment's rule can move with the clock, so a copy that has any `expires` with the minute.
 */
export type Refreshed = Omit<Copy, "rows"> & {
  revision: string;
  removals: Removals;
  erased: boolean;
  expires: number | null;
};

/** Makes the copy equal to the summaries as `tx` sees them, which must be through one snapshot. */
export async function refreshCopy(
  tx: Tx,
  workspace: Workspace,
  { rollUpFrom, ...clock }: Clock & { rollUpFrom: number },
  last: Refreshed | undefined,
): Promise<Refreshed> {
  const [{ rows }, { timeZone }] = [workspace, clock];
  const { revision, erasure, ...removals } = await copyMarks(tx);
  const [progress] = await rows<{ rolledUntil: number; erasure: string }>(sql`from progress`);
  const before = progress?.rolledUntil ?? ALL_TIME.start;

  for (const source of SOURCES) {
    const mark = source.auditedOn ?? "removals";
    await follow(tx, workspace, source, { audit: removals[mark] !== last?.removals[mark], timeZone });
  }
  const messages = await loadSlices(tx, workspace, timeZone);
  const isRolled = before > ALL_TIME.start || messages >= rollUpFrom;
  const today = spanAround(clock.now, "day", timeZone).start;
  const copy = { timeZone, rolledUntil: isRolled ? Math.max(before, today) : before };
  if (isRolled) await rollUp(workspace, before, copy.rolledUntil, clock);
  await refreshPlayers(workspace, copy);

  const erased = erasure !== progress?.erasure;
  if (erased)
    await rows(sql`create or replace table players as from players;
    create or replace table state_changes as from state_changes`);
  if (erased || copy.rolledUntil > before)
    await rows(sql`update progress set rolledUntil = ${copy.rolledUntil}, erasure = ${erasure}`);
  const cohorts = await rows<{ cohort: string }>(
    sql`from ${answerOf(copy, { view: EVERY_ROW, by: ["cohort"], aggregates: ["messages"] })} order by cohort`,
  );
  const filled = { ...copy, cohorts: cohorts.map(({ cohort }) => cohort) };
  const segments = await storedSegments(tx);
  if (segments.length > 0 || last?.expires !== null) {
    const { newestAt } = await statusRow(tx, clock.now);
    await refreshMembers({ ...filled, rows }, segments, { ...clock, newestAt });
  }
  return {
    ...filled,
    revision,
    removals,
    erased,
    expires: segments.length > 0 ? countedUntil(clock.now) : null,
  };
}
