import type { GameDatabase } from "./game-database";

type SignalRow = { name: string; value: number; at: string | Date; user_id?: string | null };

export async function insertSignals(game: Pick<GameDatabase, "query">, rows: SignalRow[]): Promise<void> {
  await game.query(
    `insert into shadowboard.signals (name, value, at, user_id)
     select * from json_to_recordset($1) given (name text, value float8, at timestamptz, user_id uuid)`,
    [JSON.stringify(rows)],
  );
}
