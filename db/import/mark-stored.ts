import { type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { IS_UNDECIDED, tallyOf } from "@/db/import/staging";
import type { Tally } from "@/lib/transfer/summary";
import { COLUMNS, TABLE_NAMES, type Table } from "@/lib/transfer/tables";

/** Equal but for what a spreadsheet cuts off, which may be the fraction or the seconds. */
function sameTime(a: string, b: string): string {
  const isWhole = (unit: string): string =>
    `${a} = date_trunc('${unit}', ${a}) or ${b} = date_trunc('${unit}', ${b})`;
  return `abs(extract(epoch from ${a} - ${b}))
          < case when ${isWhole("minute")} then 60 when ${isWhole("second")} then 1 else 0.001 end`;
}

/** Every value that the file gives is the stored one. */
function agrees(table: Table): SQL {
  const tests = COLUMNS[table]
    .filter(({ name }) => name !== "id")
    .map(({ name, type }) => {
      const [given, stored] = [`staged."${name}"`, `stored."${name}"`];
      const rounded = type === "numeric" ? `round(${given}, coalesce(scale(${stored}), 0))` : given;
      return `(${given} is null or ${type === "timestamptz" ? sameTime(given, stored) : `${rounded} = ${stored}`})`;
    });
  return sql.raw(`(${tests.join(" and ")})`);
}

/** An empty cell differs from a stored value. A column that the file lacks does not. */
function emptiesNothing(absentColumns: string[]): SQL {
  const tests = COLUMNS.log
    .filter(({ name }) => name !== "id" && !absentColumns.includes(name))
    .map(({ name }) => `(staged."${name}" is not null or stored."${name}" is null)`);
  return sql.raw(tests.join(" and "));
}

/** A row is known by its id. Where it or the stored one came without, by its player, time and message. */
const logMatches = (absentColumns: string[]): SQL => sql`
  select position,
         case when stored.user_id <> staged.user_id or stored.message_id <> staged.message_id then 'rejected'
              when ${agrees("log")} and ${emptiesNothing(absentColumns)} then 'unchanged' else 'kept' end,
         'id', 'another message was imported with this id. Remove the id column, or use a clean folder'
  from import_rows staged
  cross join lateral (
    select * from bayesian_shadow_log where id = staged.id
    union all
    select * from bayesian_shadow_log stored
    where (staged.id is null or staged.id > 0 and stored.id < 0) and stored.user_id = staged.user_id
      and stored."timestamp" between staged."timestamp" - interval '1 minute' and staged."timestamp" + interval '1 minute'
      and ${sql.raw(sameTime('staged."timestamp"', 'stored."timestamp"'))}
      and coalesce(stored.message_id = staged.message_id, ${agrees("log")})
    limit 1) stored`;

function playerMatches(table: Table, isOlder: SQL): SQL {
  return sql`
    select position, case when ${agrees(table)} then 'unchanged' when ${isOlder} then 'kept' else 'updated' end
    from import_rows staged join ${sql.identifier(TABLE_NAMES[table])} stored using (user_id)`;
}

const PLAYER_MATCHES = {
  states: playerMatches(
    "states",
    sql`coalesce(staged.updated_at < stored.updated_at and staged.version <= stored.version is not false,
                 staged.version < stored.version)`,
  ),
  assignments: playerMatches("assignments", sql`staged.assigned_at < stored.assigned_at`),
};

/** The rows of the file from after one position up to another. */
export type RowRange = { after: number; upTo: number };

export function inStretch({ after, upTo }: RowRange): SQL {
  return sql`staged.position > ${after} and staged.position <= ${upTo}`;
}

/** Marks the staged rows that the game's table already has. */
export async function markStored(
  tx: Tx,
  table: Table,
  stretch: RowRange,
  absentColumns: string[],
): Promise<void> {
  const matches = table === "log" ? logMatches(absentColumns) : PLAYER_MATCHES[table];
  await tx.execute(
    sql`insert into import_outcomes ${matches} where ${inStretch(stretch)} and ${IS_UNDECIDED}`,
  );
}

/** Staged assignments of players of whom nothing else is known. */
export function stagedStrangers(tx: Tx): Promise<Tally> {
  return tallyOf(
    tx,
    sql`from import_rows staged
        where not exists (select from bayesian_states where user_id = staged.user_id)
          and not exists (select from bayesian_shadow_log where user_id = staged.user_id)`,
  );
}
