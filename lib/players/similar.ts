import { STATE_METRICS } from "@/lib/game";
import { rankedPage } from "@/lib/players/ranked-page";
import { type ColumnName, SHARE_COLUMNS, type StateColumns } from "@/lib/population/columns";
import { keysWhere, keysWithState } from "@/lib/population/player-states";

/** Each coordinate of the state vector, and what brings it onto 0–1. */
const COORDINATES: [ColumnName, number][] = [
  ...STATE_METRICS.map((metric): [ColumnName, number] => [metric, 1 / 100]),
  ...[
    ...Object.values(SHARE_COLUMNS).flat(),
    ...(["skip", "acuteStress", "chronicStress", "tension"] as const),
  ].map((name): [ColumnName, number] => [name, 1]),
];

function addSquaredSteps(
  squares: Float64Array,
  column: ArrayLike<number>,
  player: number,
  scale: number,
): void {
  const own = column[player]!;
  for (let key = 0; key < squares.length; key++) {
    const step = (column[key]! - own) * scale;
    squares[key]! += step * step;
  }
}

/** Nearest first, by Euclidean distance over the values that this player has. Others must have them all. */
export function nearestPlayers(
  columns: StateColumns,
  player: number,
  count: number,
): { key: number; distance: number }[] {
  const known = COORDINATES.filter(([name]) => !Number.isNaN(columns[name][player]));
  if (!columns.present[player] || known.length === 0) return [];

  const squares = new Float64Array(columns.present.length);
  for (const [name, scale] of known) addSquaredSteps(squares, columns[name], player, scale);
  const others = keysWhere(keysWithState(columns), (key) => key !== player && !Number.isNaN(squares[key]));
  return rankedPage(others, (key) => squares[key]!, "asc", 0, count).map((key) => ({
    key,
    distance: Math.sqrt(squares[key]!),
  }));
}
