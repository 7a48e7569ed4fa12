import { DAY_MS } from "@/lib/time/units";
import type { GameDatabase } from "./game-database";

type Row = Record<string, unknown>;

/** A valid, distinct player id for each number. */
export function playerId(number: number): string {
  return `00000000-0000-4000-8000-${number.toString(16).padStart(12, "0")}`;
}

export const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();

/** Inserts rows by column name, and the players they belong to. Columns that no row names keep their defaults. */
async function insert(game: GameDatabase, table: string, rows: Row[]): Promise<void> {
  const columns = [...new Set(rows.flatMap(Object.keys))].map((name) => `"${name}"`).join(", ");
  await game.query("insert into auth.users select unnest($1::uuid[]) on conflict do nothing", [
    [...new Set(rows.map((row) => row.user_id))],
  ]);
  await game.query(
    `insert into ${table} (${columns}) select ${columns} from jsonb_populate_recordset(null::${table}, $1)`,
    [JSON.stringify(rows)],
  );
}

export const insertLog = (game: GameDatabase, rows: Row[]) => insert(game, "bayesian_shadow_log", rows);
export const insertStates = (game: GameDatabase, rows: Row[]) => insert(game, "bayesian_states", rows);
export const insertAssignments = (game: GameDatabase, rows: Row[]) =>
  insert(game, "bayesian_ab_assignments", rows);
