import { type SQL, sql } from "drizzle-orm";
import type { Copy, Rows } from "@/db/copy/copy";
import { STATE_VALUES } from "@/db/copy/follow";
import { list, name, struct, tableOf } from "@/db/copy/sql";
import { BRIEF } from "@/db/players/brief";
import { isActiveSince, isAmong } from "@/db/population/present";
import { STATE_METRICS } from "@/lib/game";
import type { PlayerBrief } from "@/lib/players/list";
import type { ActivePlayers } from "@/lib/population/active";
import { FLAGS, SHARE_COLUMNS } from "@/lib/population/columns";
import { GROUPINGS, GROUPS } from "@/lib/population/groups";
import { BINS, MEASURE_TOPS, MEASURES, type StateMeasure } from "@/lib/population/measures";
import type { PopulationReport } from "@/lib/population/report";
import type { SnapshotCell } from "@/lib/population/snapshot";
import type { PopulationTally } from "@/lib/population/tally";
import { recordOf } from "@/lib/records";
import { SURPRISE_TIERS } from "@/lib/state/vocabulary";

/** Keeps a value that is on an edge in decimal, such as 0.35, out of the bin below. */
const ROUNDING = 1e-9;

/** The bar of a measure's histogram that a player is in, if any. */
export function binOf(measure: StateMeasure): SQL {
  const value = name(measure);
  return sql`if(${value} is null, null, least(${BINS - 1}, floor(${value} * ${BINS} / ${MEASURE_TOPS[measure]} + ${ROUNDING})))::tinyint`;
}

const total = (column: string): SQL => sql`coalesce(sum(${name(column)}), 0)`;

/** How often a value takes each of `values`, as a list. */
function counts(value: SQL, values: readonly (string | number)[]): SQL {
  const wanted = sql.raw(JSON.stringify(values).replaceAll('"', "'"));
  return sql`list_transform(${wanted}, lambda each: coalesce(histogram(${value})[each], 0))`;
}

const TALLY: Record<keyof PopulationTally, SQL> = {
  players: sql`count(*)`,
  flags: struct(FLAGS, (flag) => sql`count_if(${name(flag)})`),
  groups: struct(
    GROUPINGS,
    (by) => sql`{counts: ${counts(name(by), GROUPS[by])}, shares: [${list(SHARE_COLUMNS[by].map(total))}]}`,
  ),
  measures: struct(
    MEASURES,
    (measure) => sql`{bins: ${counts(binOf(measure), [...Array(BINS).keys()])}, sum: ${total(measure)}}`,
  ),
  sdSums: struct(STATE_METRICS, (metric) => total(`sd_${metric}`)),
  tiers: sql`{surprises: [${list(SURPRISE_TIERS.map((tier) => total(`tier_${tier}`)))}],
              players: [${list(SURPRISE_TIERS.map((tier) => sql`count_if(${name(`tier_${tier}`)} > 0)`))}]}`,
};

function tallies(states: SQL, by: SQL): SQL {
  const tally = struct(Object.keys(TALLY) as (keyof PopulationTally)[], (key) => TALLY[key]);
  return sql`select ${by}, ${tally} as tally from ${states} group by ${by} order by ${by}`;
}

function activeRows(copy: Copy, active: ActivePlayers): SQL {
  return sql`players where ${isAmong(copy, active)}`;
}

export function talliesByChapter(copy: Copy, active: ActivePlayers): Promise<Omit<SnapshotCell, "cohort">[]> {
  return copy.rows(tallies(activeRows(copy, active), sql`chapter`));
}

export function snapshotCells(copy: Copy, active: ActivePlayers): Promise<SnapshotCell[]> {
  return copy.rows(tallies(activeRows(copy, active), sql`chapter, cohort`));
}

/** The same for states that are not in the copy, each a summary line. */
export function snapshotCellsOf(
  rows: Rows,
  states: { summary: string; cohort: string }[],
  since: number,
): Promise<SnapshotCell[]> {
  const read = sql`(select cohort, null::bigint as lastStamp, ${STATE_VALUES}
    from ${tableOf(states, { summary: "varchar", cohort: "varchar" })}) where ${isActiveSince(since)}`;
  return rows(tallies(read, sql`chapter, cohort`));
}

export async function moodByPattern(
  copy: Copy,
  active: ActivePlayers,
): Promise<PopulationReport["moodByPattern"]> {
  const cells = await copy.rows<{ mood: string; pattern: string; players: number }>(
    sql`select mood, pattern, count(*) as players from ${activeRows(copy, active)} group by all`,
  );
  return recordOf(GROUPS.mood, (mood) =>
    recordOf(
      GROUPS.pattern,
      (pattern) => cells.find((cell) => cell.mood === mood && cell.pattern === pattern)?.players ?? 0,
    ),
  );
}

export function tensestPlayers(copy: Copy, active: ActivePlayers, count: number): Promise<PlayerBrief[]> {
  return copy.rows(
    sql`select ${BRIEF} from ${activeRows(copy, active)} and highTension order by tension desc, player limit ${count}`,
  );
}

export async function countOverSafetyLimit(
  copy: Copy,
  active: ActivePlayers,
): Promise<{ players: number; overLimit: number }> {
  const [found] = await copy.rows<{ players: number; overLimit: number }>(
    sql`select count(*) as players, count(*) filter (overSafetyLimit) as overLimit from ${activeRows(copy, active)}`,
  );
  return found ?? { players: 0, overLimit: 0 };
}

/** Of all players, active or not. `cohorts` are those that someone is in at present. */
export type Census = { states: number; archived: number; largestBytes: number; cohorts: string[] };

export async function readCensus(copy: Copy): Promise<Census> {
  const [census] = await copy.rows<Census>(sql`
    select count(bytes) as states, count(*) filter (archived) as archived, coalesce(max(bytes), 0) as largestBytes,
           array(select distinct cohort from players order by 1) as cohorts
    from players`);
  return census as Census;
}

export async function countActive(copy: Copy, active: ActivePlayers): Promise<number> {
  const [found] = await copy.rows<{ players: number }>(
    sql`select count(*) as players from ${activeRows(copy, active)}`,
  );
  return found?.players ?? 0;
}
