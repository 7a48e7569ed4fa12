import { type SQL, sql } from "drizzle-orm";
import { cohortInForce } from "@/db/assignments/cohort-in-force";
import { messagesOf, type Selection, type Test } from "@/db/copy/ask";
import type { KeyName } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { name } from "@/db/copy/sql";
import { rows, type Tx } from "@/db/database";
import { LOG_ROW } from "@/db/summaries/log-columns";
import { binAt, GRID_AXES } from "@/lib/agreement/axes";
import type { Metric } from "@/lib/game";
import type { Cursor } from "@/lib/messages/parse-selection";
import type { MessageSelection } from "@/lib/messages/selection";
import type { View } from "@/lib/query/view";
import type { LogId, LogRow } from "@/lib/summaries/log-row";
import { EXCLUDED, type Exclusion, leastReading, SCALE } from "@/lib/summaries/reading";

function test(key: KeyName, holds: SQL): Test {
  return { keys: [key], sql: sql`${name(key)} ${holds}` };
}

function excluded(key: KeyName, cause: Exclusion | undefined): Test {
  return test(key, cause ? sql`= ${EXCLUDED[cause]}` : sql`< 0`);
}

/** Each kind of mark is found through the key that drew it. */
function testsOf(chosen: MessageSelection, metric: Metric): Test[] {
  const { density, blandAltman } = GRID_AXES;
  switch (chosen.show) {
    case "all":
    case "repeats":
    case "future":
      return [];
    case "pairs":
      return [test(`${metric}_exclusion`, sql`= 0`)];
    case "excluded":
      return [excluded(`${metric}_exclusion`, chosen.cause)];
    case "within":
    case "beyond":
      return [
        test(
          `${metric}_gap`,
          sql`${sql.raw(chosen.show === "within" ? "<" : ">=")} ${chosen.points * SCALE}`,
        ),
      ];
    case "scores": {
      const cell =
        binAt(density.x, chosen.deterministic) * density.y.bins + binAt(density.y, chosen.bayesian);
      return [test(`${metric}_density`, sql`= ${cell}`)];
    }
    case "difference": {
      const [key, { x, y }] = [`${metric}_blandAltman` as const, blandAltman];
      const atMean =
        chosen.mean === undefined ? [] : [test(key, sql`// ${y.bins} = ${binAt(x, chosen.mean)}`)];
      return [test(key, sql`% ${y.bins} = ${binAt(y, chosen.difference)}`), ...atMean];
    }
    case "latency": {
      const below = chosen.below === undefined ? [] : [test("latency", sql`< ${leastReading(chosen.below)}`)];
      return [test("latency", sql`>= ${leastReading(chosen.least ?? 0)}`), ...below];
    }
    case "excludedLatency":
      return [excluded("latency", chosen.cause)];
  }
}

export function selectionOf(view: View, chosen: MessageSelection, metric: Metric): Selection {
  const own = chosen.player
    ? [test("player", sql`in (select player from directory where userId = ${chosen.player}::uuid)`)]
    : [];
  return { view, tests: [...testsOf(chosen, metric), ...own], repeats: chosen.show === "repeats" };
}

export type Direction = "older" | "newer";

/** The messages on one side of a cursor. */
export function beyond(selection: Selection, { at, id }: Cursor, direction: Direction): Selection {
  const cursor = sql`(epoch_us(${at}::timestamp), ${id}::bigint)`;
  const side: Test = {
    keys: ["stamp"],
    sql: sql`(stamp, id) ${sql.raw(direction === "older" ? "<" : ">")} ${cursor}`,
  };
  return { ...selection, tests: [...(selection.tests ?? []), side] };
}

/** The newest of a selection, or going `newer` its oldest, nearest first. */
export function listCursors(
  copy: Copy,
  selection: Selection,
  direction: Direction,
  limit: number,
): Promise<Cursor[]> {
  const order = sql.raw(direction === "older" ? "stamp desc, number desc" : "stamp, number");
  return copy.rows(sql`
    select strftime(make_timestamp(stamp), '%Y-%m-%dT%H:%M:%S.%fZ') as "at", number::varchar as id
    from (select stamp, id as number from ${messagesOf(selection)} order by ${order} limit ${limit}) order by ${order}`);
}

export type MessageRow = LogRow & { cohort: string };

/** As the game's table has them, by id. One that has just been deleted is left out. */
export async function messageRows(tx: Tx, ids: LogId[]): Promise<Map<string, MessageRow>> {
  const found = await rows<MessageRow>(
    tx,
    sql`select ${LOG_ROW}, ${cohortInForce(sql`log.user_id`, sql`log."timestamp"`)} as cohort
        from bayesian_shadow_log log where log.id = any(${sql.param(ids.map(String))}::int8[])`,
  );
  return new Map(found.map((row) => [row.id, row]));
}
