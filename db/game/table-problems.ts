import type { GameTable, TableDefinition } from "@/db/game/definitions";
import type { FoundTable } from "@/db/game/inspect-tables";
import type { HiddenRows } from "@/db/game/row-security";

export type TableProblem = {
  id: "missing-table" | "off-search-path" | "missing-column" | "missing-right" | "hidden-rows";
  table: GameTable;
  /** False where the figures are still right: row-level security on a table that has no rows yet. */
  blocking: boolean;
  cause: string;
  fix: string;
  /** What an administrator runs to carry out the fix. */
  sql: string | null;
};

const AS_ADMINISTRATOR = "As an administrator, run:";

function blocker(id: TableProblem["id"], table: GameTable, cause: string, sql: string): TableProblem {
  return { id, table, blocking: true, cause, fix: AS_ADMINISTRATOR, sql };
}

export function missingTable({ name }: TableDefinition): TableProblem {
  return {
    id: "missing-table",
    table: name,
    blocking: true,
    cause: `The game's table ${name} is missing.`,
    fix: "Check that DATABASE_URL names the game's database, or create the tables with `shadowboard migrate --game-tables`.",
    sql: null,
  };
}

export function accessProblems(
  { name, columns }: TableDefinition,
  found: FoundTable,
  role: string,
): TableProblem[] {
  const { schema } = found;
  const problems: TableProblem[] = [];
  const needed = Object.keys(columns);
  const missing = needed.filter((column) => !found.columns.includes(column));
  const unreadable = needed.some(
    (column) => !missing.includes(column) && !found.readableColumns.includes(column),
  );

  if (!found.onPath && (found.schemaUsable || schema !== "public")) {
    const cause = `The table ${name} is in schema ${schema}, which is not on the search path of role ${role}.`;
    problems.push(blocker("off-search-path", name, cause, `alter role ${role} set search_path = ${schema};`));
  }
  if (missing.length > 0) {
    const cause = `The table ${name} is missing the column${missing.length > 1 ? "s" : ""} ${missing.join(", ")}.`;
    const additions = missing.map((column) => `add column "${column}" ${columns[column]}`).join(", ");
    problems.push(blocker("missing-column", name, cause, `alter table ${schema}.${name} ${additions};`));
  }
  if (unreadable || !found.schemaUsable) {
    const usage = found.schemaUsable ? "" : `grant usage on schema ${schema} to ${role}; `;
    const cause = `Role ${role} lacks the permission to read ${name}.`;
    problems.push(
      blocker("missing-right", name, cause, `${usage}grant select on ${schema}.${name} to ${role};`),
    );
  }
  return problems;
}

export function hiddenRowsProblem(
  { name }: TableDefinition,
  { schema }: FoundTable,
  role: string,
  { lacksPolicy, restrictions, empty }: HiddenRows & { empty: boolean },
): TableProblem {
  const effect = empty ? "will hide rows of the still empty" : "hides rows of";
  const opening = `Row-level security ${effect} ${name} from role ${role}`;
  const problem = { id: "hidden-rows", table: name, blocking: !empty } as const;
  if (lacksPolicy && restrictions.length === 0) {
    const policy = `"Read by ${role.replaceAll('"', "")}"`;
    const sql = `create policy ${policy} on ${schema}.${name} for select to ${role} using (true);`;
    return { ...problem, cause: `${opening}: no policy lets it read them all.`, fix: AS_ADMINISTRATOR, sql };
  }
  return {
    ...problem,
    cause: `${opening}: the restrictive policy ${restrictions.join(" and ")} applies to it.`,
    fix: "Limit that policy to other roles or, as an administrator, run:",
    sql: `alter role ${role} bypassrls;`,
  };
}
