import { sum } from "d3-array";
import { type SQL, sql } from "drizzle-orm";
import { MIN_RANKED_PAIRS } from "@/db/agreement/players";
import { answerOf, ask, type Test } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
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

type Near = PlayerBrief & { player: number; distance: number };

/** Nearest first, by the root mean square of how far their bias in each metric lies from this player's, in points. */
async function nearestInDivergence(copy: Copy, userId: string, view: View): Promise<Near[]> {
  const totals = (seen: View, tests?: Test[]): SQL =>
    answerOf(copy, {
      view: seen,
      tests,
      by: ["player"],
      aggregates: momentsOf(STATE_METRICS, ["pairs", "difference"]),
    });
  const biases = sql.raw(
    `[${STATE_METRICS.map((metric) => `${metric}_difference / ${metric}_pairs / ${SCALE}`)}]`,
  );
  const hasEnough = sql.raw(
    `least(${STATE_METRICS.map((metric) => `${metric}_pairs`)}) >= ${MIN_RANKED_PAIRS}`,
  );
  const isOwn = sql`player in (select player from directory where userId = ${userId}::uuid)`;
  return copy.rows(sql`
    select player, ${BRIEF}, distance
    from (select player, list_distance(${biases}, own) / ${Math.sqrt(STATE_METRICS.length)} as distance
          from ${totals(view)}, (select ${biases} as own from ${totals({ ...view, withExcluded: true }, [{ keys: ["player"], sql: isOwn }])} where ${hasEnough})
          where ${hasEnough} and not ${isOwn} order by distance, player limit ${SHOWN})
    join players using (player) order by distance, player`);
}

/** Nearest first, by Euclidean distance over the values that this player has. Others must have them all. */
async function nearestInState(copy: Copy, userId: string): Promise<Near[]> {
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
  const alike = await nearestInDivergence(copy, userId, view);
  const players = alike.length > 0 ? alike : await nearestInState(copy, userId);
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
    by: alike.length > 0 ? "divergence" : "state",
    players: players.map(({ player, ...brief }) => ({
      ...brief,
      ...pooled(totals.filter((row) => row.player === player)),
    })),
    mae: pooled(totals).mae,
    everyoneMae: pooled(everyone).mae,
  };
}
