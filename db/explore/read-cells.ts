import { groups, sum } from "d3-array";
import { type SQL, sql } from "drizzle-orm";
import { answerOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { groupSums, keyColumns, playerSource, splitParts, sumsOver } from "@/db/explore/player-sums";
import { percentilesOf, TIMED } from "@/db/latency/percentiles";
import { isAmong } from "@/db/population/present";
import type { Cell, KeyValue } from "@/lib/explore/cells";
import type { Split } from "@/lib/explore/links";
import type { LatencySource, PlayerSource, Source, Sums } from "@/lib/explore/measures";
import type { Percentiles } from "@/lib/latency/report";
import type { ActivePlayers } from "@/lib/population/active";
import type { View } from "@/lib/query/view";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";
import { halfWidth } from "@/lib/stats/jackknife";
import { PLAYER_GROUPS } from "@/lib/stats/moments";
import { SCALE } from "@/lib/summaries/reading";

/** A percentile with the ends of its interval. */
type Ends = Record<"value" | "low" | "high", number | null> & { bounded: boolean };
type GroupRow = { key0?: KeyValue; key1?: KeyValue; group: number; players: number; ends?: Ends };

/** A cell for each combination of the splits' values in which the measure counts a player. */
export type CellReader = (splits: Split[]) => Promise<Cell[]>;

function estimateOf({ value, low, high }: Ends): Estimate {
  if (value === null) return noEstimate("no usable latency");
  return low === null || high === null
    ? { value, interval: null, reason: "too few messages are this slow" }
    : { value, interval: [low, high] };
}

function cellsOf(rows: GroupRow[], splits: Split[]): Cell[] {
  const keyOf = ({ key0 = null, key1 = null }: GroupRow): KeyValue[] => [key0, key1].slice(0, splits.length);
  // In a fixed order, so that rounding gives the same figure each time.
  rows.sort((a, b) => a.group - b.group);
  return groups(rows, (row) => JSON.stringify(keyOf(row))).map(([key, found]) => {
    const ends = found[0]?.ends;
    return {
      key: JSON.parse(key),
      players: sum(found, ({ players }) => players),
      groups: new Map(
        found.map(({ key0: _0, key1: _1, group, players: _p, ends: _e, ...sums }) => [group, sums as Sums]),
      ),
      estimate: ends && estimateOf(ends),
    };
  });
}

const SHARES = { p50: 0.5, p90: 0.9, p99: 0.99 };
const T_BY_GROUPS = Array.from({ length: PLAYER_GROUPS }, (_, index) =>
  halfWidth({ standardError: 1, degreesOfFreedom: Math.max(1, index) }),
);

/** The timed messages and their players. By hour, two rollups spare grouping every message by its player. */
function timedSums(copy: Copy, source: Source, view: View, splits: Split[]): SQL {
  if (splits.length !== 1 || splits[0]?.dimension !== "hour")
    return groupSums(copy, playerSource(source), view, splits);
  return sql`
    select hour as key0, "group", players, timed::double as trials
    from ${answerOf(copy, { view, by: ["hour", "group"], aggregates: ["timed"] })}
    join (select hour, "group", count(*)::int as players
          from ${answerOf(copy, { view, by: ["player", "group"], aggregates: ["timedHours"] })}, range(24) hours (hour)
          where timedHours >> hour & 1 = 1 group by all) using (hour, "group")`;
}

type Percentile = { share: number; overall: number; floor: number };
type PercentileRow = GroupRow & { ends: Ends };

/**
 * Each cell's nearest-rank percentile, with Woodruff's (1952) interval: the share of messages above it gets a
 * player-level interval, whose ends are turned back into latencies. Messages quicker than `floor` are only counted,
 * so a value that lies among them is NULL.
 */
function percentileRows(
  copy: Copy,
  source: Source,
  view: View,
  splits: Split[],
  { share, overall, floor }: Percentile,
): SQL {
  const keys = keyColumns(splits);
  const cell = sql`row(${keys} 0)`;
  const tests = [{ keys: TIMED.keys, sql: sql`latency >= ${floor}` }];
  const scan = (...by: "group"[]): SQL =>
    splitParts(copy, { view, tests, by: [...by, "latency"], aggregates: ["messages"] }, splits);
  // The slowest tenth is small enough to keep, so it is read once.
  const isKept = floor > 0 && share === SHARES.p99;
  const slow = (...by: "group"[]): SQL => (isKept ? sql`slowest` : scan(...by));
  const at = (place: SQL): SQL =>
    sql`any_value(latency) filter (greatest(1, ceil(${place} * total)) between rank - messages + 1 and rank)`;
  return sql`
    with ${isKept ? sql`slowest as materialized ${scan("group")},` : sql``}
    sums as materialized (select *, ${cell} as cell from (${timedSums(copy, source, view, splits)})),
    ranks as materialized (
      select *, total + messages - sum(messages) over (partition by cell order by latency desc rows unbounded preceding) as rank
      from (select ${cell} as cell, latency, messages
            from (select ${keys} latency, sum(messages)::bigint as messages from ${slow()} group by all))
      join (select cell, sum(trials) as total from sums group by all) using (cell)),
    cuts as (select ${sql.raw(splits.map((_, index) => `cell[${index + 1}] as cut${index}, `).join(""))}
                    ${at(sql`${share}`)} as cut from ranks group by all),
    tallies as materialized (
      select sums.*, coalesce(above, 0) as above, coalesce(cases, 0)::double as cases
      from sums left join (
        select ${cell} as cell, "group", above, cases from (
          select ${keys} "group", sum(if(latency > cut, messages, 0)) as above, sum(if(latency > ${overall}, messages, 0)) as cases
          from ${slow("group")} join cuts
            on ${sql.raw(splits.map((_, index) => `key${index} is not distinct from cut${index} and `).join(""))} true
          group by all)) using (cell, "group")),
    reaches as (
      select cell, ${sql.raw(JSON.stringify(T_BY_GROUPS))}[count(*)] * sqrt(greatest(${share * (1 - share)} / sum(trials),
               count(*) / greatest(1, count(*) - 1) * sum((above - rate * trials) ** 2) / sum(trials) ** 2)) as reach
      from tallies join (select cell, sum(above) / sum(trials) as rate from tallies group by all) using (cell) group by all)
    select ${keys} "group", players, trials, cases, {value: value, low: low, high: high, bounded: bounded} as ends
    from tallies left join (
      select cell, ${at(sql`${share}`)} / ${SCALE} as value, ${at(sql`(${share} - reach)`)} / ${SCALE} as low,
             ${at(sql`(${share} + reach)`)} / ${SCALE} as high, any_value(${share} + reach <= 1) as bounded
      from ranks join reaches using (cell) group by cell) using (cell)`;
}

async function percentileReader(copy: Copy, source: LatencySource, view: View): Promise<CellReader> {
  const counts = answerOf(copy, { view, tests: [TIMED], by: ["latency"], aggregates: ["messages"] });
  const [all] = await copy.rows<Percentiles>(percentilesOf(sql`(select 0 as key, * from ${counts})`));
  const hundredths = (ms: number | null | undefined): number => Math.round((ms ?? 0) * SCALE);
  const [share, overall] = [SHARES[source.percentile], hundredths(all?.[source.percentile])];

  const read = async (splits: Split[], floor: number): Promise<Cell[]> => {
    const rows = await copy.rows<PercentileRow>(
      percentileRows(copy, source, view, splits, { share, overall, floor }),
    );
    const isShort = ({ ends: { value, low, bounded } }: PercentileRow): boolean =>
      value === null || (bounded && low === null);
    return floor > 0 && rows.some(isShort) ? read(splits, 0) : cellsOf(rows, splits);
  };
  // A high percentile nearly always lies above the whole view's next lower one, which spares most of the work.
  return (splits) => read(splits, hundredths({ p50: 0, p90: all?.p50, p99: all?.p90 }[source.percentile]));
}

export async function cellReader(copy: Copy, source: Source, view: View): Promise<CellReader> {
  if (source.of === "latency") return percentileReader(copy, source, view);
  return async (splits) => cellsOf(await copy.rows<GroupRow>(groupSums(copy, source, view, splits)), splits);
}

/** A measure of the present state over the active players, whether or not the log holds a message of theirs. */
export async function readActiveCell(
  copy: Copy,
  source: PlayerSource,
  active: ActivePlayers,
): Promise<Cell | undefined> {
  const counted = sql`players where ${isAmong(copy, active)} and ${sql.raw(source.counts)}`;
  return cellsOf(await copy.rows<GroupRow>(sumsOver(counted, source, [])), [])[0];
}
