import type { GameTable, TableDefinition } from "@/db/game/definitions";
import type { FoundTable } from "@/db/game/inspect-tables";
import type { HiddenRows } from "@/db/game/row-security";

export type TableProblem = {
  id: "missing-table" | "view" | "off-search-path" | "missing-column" | "missing-right" | "hidden-rows";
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

  if (!found.onPath && (found.schemaUsable || schema !== "public")) {
    const cause = `The table ${name} is in schema ${schema}, which is not on the search path of role ${role}.`;
    problems.push(blocker("off-search-path", name, cause, `alter role ${role} set search_path = ${schema};`));
  }
  if (found.isView && name !== "bayesian_ab_assignments") {
    const cause = `${name} is a view, whose rows do not show when they change.`;
    const fix = "Give that name to the table itself.";
    return [...problems, { id: "view", table: name, blocking: true, cause, fix, sql: null }];
  }
  if (missing.length > 0) {
    const cause = `The table ${name} is missing the column${missing.length > 1 ? "s" : ""} ${missing.join(", ")}.`;
    const additions = missing.map((column) => `add column "${column}" ${columns[column]}`).join(", ");
    problems.push(blocker("missing-column", name, cause, `alter table ${schema}.${name} ${additions};`));
  }
  if (!found.readable || !found.schemaUsable) {
    const usage = found.schemaUsable ? "" : `grant usage on schema ${schema} to ${role}; `;
    const cause = `Role ${role} lacks the permission to read the whole of ${name}.`;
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
  const policy = `"Read by ${role.replaceAll('"', "")}"`;
  const causes = restrictions.map(
    (restriction) => `the restrictive policy ${restriction.name} applies to it`,
  );
  const statements = restrictions.map(({ exemption }) => exemption);
  if (lacksPolicy) {
    causes.unshift("no policy lets it read them all");
    statements.unshift(`create policy ${policy} on ${schema}.${name} for select to ${role} using (true);`);
  }
  const cause = `${opening}: ${causes.join(", and ")}.`;
  return { ...blocker("hidden-rows", name, cause, statements.join(" ")), blocking: !empty };
}
