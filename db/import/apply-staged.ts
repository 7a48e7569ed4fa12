import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { keepStateStamps } from "@/db/game/keep-stamps";
import { inStretch, type RowRange } from "@/db/import/mark-stored";
import { columnList, IS_UNDECIDED } from "@/db/import/staging";
import { TABLE_NAMES, type Table } from "@/lib/transfer/tables";

// Only the embedded database takes these writes, so they may use what PostgreSQL 15 lacks.

function timeInDocument(key: string): string {
  const text = `staged.state_json #>> '{meta,${key}}'`;
  return `case when ${text} ~ '^\\d{4}-' and pg_input_is_valid(${text}, 'timestamptz') then (${text})::timestamptz end`;
}

/** What stands in for a value that the file does not give, in order of preference. */
const STAND_INS: Record<string, string> = {
  version: "stored.version + 1, 1",
  created_at: `stored.created_at, ${timeInDocument("created_at")}, now()`,
  updated_at: `${timeInDocument("last_updated")}, now()`,
  assigned_at: "now()",
  phase: `substring(staged.cohort from '^bayesian_phase(\\d)$')::int, stored.phase,
          (select max(substring(cohort from '^bayesian_phase(\\d)$')::int) from import_rows), 2`,
};

/** Rows with no id get negative ones, which no later export from the game can collide with. */
export async function firstSpareId(tx: Tx): Promise<string> {
  const { id } = await onlyRow<{ id: string }>(
    tx,
    sql`select (least(0, min(id), (select min(id) from bayesian_shadow_log))::numeric - coalesce(max(position), 0) - 1)::text as id
        from import_rows`,
  );
  return id;
}

export async function addStagedLog(tx: Tx, stretch: RowRange, spareId: string): Promise<void> {
  const values = columnList("log", (name) =>
    name === '"id"' ? `coalesce(id, ${spareId} + position)` : name,
  );
  await tx.execute(sql`
    insert into bayesian_shadow_log (${columnList("log", (name) => name)})
    select ${values} from import_rows staged where ${inStretch(stretch)} and ${IS_UNDECIDED}`);
}

/** Adds or replaces the one row that each player has, with the file's own version and times. */
export async function putStagedPlayers(tx: Tx, table: Table, stretch: RowRange): Promise<void> {
  const target = sql.identifier(TABLE_NAMES[table]);
  const values = columnList(
    table,
    (name, column) => `coalesce(staged.${name}, ${STAND_INS[column.name] ?? "null"})`,
  );
  await keepStateStamps(tx);
  await tx.execute(sql`
    insert into ${target} (${columnList(table, (name) => name)})
    select ${values}
    from import_rows staged left join ${target} stored using (user_id) left join import_outcomes using (position)
    where ${inStretch(stretch)} and coalesce(outcome, 'updated') = 'updated'
    on conflict (user_id) do update set ${columnList(table, (name) => `${name} = excluded.${name}`)}`);
}

/** The embedded database never gathers statistics by itself. */
export async function analyzeTable(tx: Tx, table: Table): Promise<void> {
  await tx.execute(sql`analyze ${sql.identifier(TABLE_NAMES[table])}`);
}
