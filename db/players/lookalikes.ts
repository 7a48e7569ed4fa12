import { sum } from "d3-array";
import { sql } from "drizzle-orm";
import { ask } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { BRIEF, isOneOf } from "@/db/players/brief";
import { type Metric, STATE_METRICS } from "@/lib/game";
import type { PlayerBrief } from "@/lib/players/list";
import type { Lookalikes } from "@/lib/players/report";
import { SHARE_COLUMNS } from "@/lib/population/columns";
import type { View } from "@/lib/query/view";
import { quotient } from "@/lib/stats/quotient";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";

const SHOWN = 8;

/** Each coordinate of the state vector, and what brings it onto 0–1. */
const COORDINATES: [column: string, top: number][] = [
  ...STATE_METRICS.map((metric): [string, number] => [metric, MAX_SCORE]),
  ...[...Object.values(SHARE_COLUMNS).flat(), "skip", "acuteStress", "chronicStress", "tension"].map(
    (column): [string, number] => [column, 1],
  ),
];

/** Nearest first, by Euclidean distance over the values that this player has. Others must have them all. */
async function nearest(
  copy: Copy,
  userId: string,
): Promise<(PlayerBrief & { player: number; distance: number })[]> {
  const [own] = await copy.rows<Record<string, number | null>>(
    sql`select ${sql.raw(COORDINATES.map(([column]) => column).join())} from players where userId = ${userId}::uuid`,
  );
  const squares = COORDINATES.flatMap(([column, top]) => {
    const step = sql`((${sql.raw(column)} - ${own?.[column]}) / ${top})`;
    return typeof own?.[column] === "number" ? sql`${step} * ${step}` : [];
  });
  if (squares.length === 0) return [];
  return copy.rows(sql`
    select player, ${BRIEF}, sqrt(${sql.join(squares, sql` + `)}) as distance from players
    where userId <> ${userId}::uuid and not excluded and distance is not null order by distance, player limit ${SHOWN}`);
}

export async function lookalikesOf(
  copy: Copy,
  userId: string,
  metric: Metric,
  view: View,
): Promise<Lookalikes> {
  const [pairs, absolute] = [`${metric}_pairs`, `${metric}_absolute`] as const;
  const players = await nearest(copy, userId);
  const [totals, everyone] = await Promise.all([
    ask(copy, {
      view,
      tests: [isOneOf(players.map(({ player }) => player))],
      by: ["player"],
      aggregates: [pairs, absolute],
    }),
    ask(copy, { view, by: [], aggregates: [pairs, absolute] }),
  ]);
  const pooled = (rows: typeof everyone): { pairs: number; mae: number | null } => {
    const count = sum(rows, (row) => row[pairs]);
    return { pairs: count, mae: quotient(sum(rows, (row) => row[absolute]) / SCALE, count) };
  };
  return {
    players: players.map(({ player, ...brief }) => ({
      ...brief,
      ...pooled(totals.filter((row) => row.player === player)),
    })),
    mae: pooled(totals).mae,
    everyoneMae: pooled(everyone).mae,
  };
}
