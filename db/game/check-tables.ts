import type { Tx } from "@/db/database";
import { describeHost } from "@/db/game/host";
import { type Inspection, inspectGameTables } from "@/db/game/inspect-tables";
import { hiddenRows, isSurelyEmpty } from "@/db/game/row-security";
import { accessProblems, hiddenRowsProblem, missingTable, type TableProblem } from "@/db/game/table-problems";
import { UserError } from "@/lib/errors";

async function problemsOf(tx: Tx, { table, found }: Inspection, role: string): Promise<TableProblem[]> {
  if (!found) return [missingTable(table)];
  const problems = accessProblems(table, found, role);
  const hidden = await hiddenRows(tx, found.oid, "select");
  if (!hidden) return problems;
  const empty = await isSurelyEmpty(tx, found.oid);
  return [...problems, hiddenRowsProblem(table, found, role, { ...hidden, empty })];
}

/** Whatever keeps our role from reading the game's tables in full. Reads only the catalogs. */
export async function gameTableProblems(tx: Tx): Promise<TableProblem[]> {
  const { role } = await describeHost(tx);
  const problems: TableProblem[] = [];
  for (const inspection of await inspectGameTables(tx))
    problems.push(...(await problemsOf(tx, inspection, role)));
  return problems;
}

/** Refuses a database whose figures would be wrong, with every cause and fix at once. */
export async function checkGameTables(tx: Tx): Promise<void> {
  const blocking = (await gameTableProblems(tx)).filter((problem) => problem.blocking);
  if (blocking.length === 0) return;
  const sharedFixOnce = blocking.map(({ cause, fix, sql }, index) => {
    if (sql) return `${cause} ${fix}\n  ${sql}`;
    return blocking[index + 1]?.fix === fix ? cause : `${cause} ${fix}`;
  });
  throw new UserError(sharedFixOnce.join("\n"), 503);
}
