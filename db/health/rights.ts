import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { canReach, policyAppliesTo, readsColumns } from "@/db/game/catalog";
import type { TableProblem } from "@/db/game/table-problems";
import { ok, type Result } from "@/lib/health/report";
import { grantSql, WRITING_FEATURES, type WriteRight } from "@/lib/health/role-sql";

export function problemsResult(problems: TableProblem[], sound: string): Result {
  if (problems.length === 0) return ok(sound);
  const distinct = (texts: (string | null)[]): string[] => [
    ...new Set(texts.filter((text) => text !== null)),
  ];
  return {
    level: problems.some(({ blocking }) => blocking) ? "critical" : "warning",
    summary: problems.map(({ cause }) => cause).join(" "),
    count: problems.length,
    effect: "Figures from part of the data would be wrong, so the sync stops until this is fixed.",
    fix: distinct(problems.map(({ fix }) => fix)).join(" "),
    sql: distinct(problems.map((problem) => problem.sql)).join("\n") || undefined,
  };
}

type Standing = { role: string; lacking: (WriteRight & { feature: string })[] };

/** Under row-level security a grant is not enough: a policy must admit every row, too. */
function writeStanding(tx: Tx): Promise<Standing> {
  const wanted = Object.entries(WRITING_FEATURES).flatMap(([feature, rights]) =>
    rights.map((right) => ({ ...right, feature })),
  );
  return onlyRow<Standing>(
    tx,
    sql`select quote_ident(current_user) as role, coalesce(json_agg(wanted), '[]') as lacking
        from json_to_recordset(${JSON.stringify(wanted)}::json) wanted ("table" text, command text, feature text),
             to_regclass("table") game
        where not has_table_privilege(game, command) or row_security_active(game) and not exists (
          select from pg_policy
          where polrelid = game and polpermissive and not ${readsColumns(sql`coalesce(polqual, polwithcheck)`)}
            and polcmd::text in ('*', case command when 'insert' then 'a' when 'update' then 'w' else 'd' end)
            and ${policyAppliesTo()})`,
  );
}

export async function checkWriting(tx: Tx): Promise<Result> {
  const { role, lacking } = await writeStanding(tx);
  if (lacking.length === 0) return ok(`Role ${role} may run rollouts, reset states, erase and prune.`);
  return {
    level: "notice",
    summary: `Role ${role} lacks the rights for ${[...new Set(lacking.map(({ feature }) => feature))].join(", ")}.`,
    count: lacking.length,
    effect: "None on the figures. Those actions are refused.",
    fix: "If you want them, as an administrator, run:",
    sql: lacking.map(({ table, command }) => grantSql(role, table, command)).join("\n"),
  };
}

/** One table stands for them all: migrations apply whole or not at all. */
export function hasOurTables(tx: Tx): Promise<boolean> {
  return canReach(tx, "shadowboard", "health_scan", sql`has_table_privilege(oid, 'select')`);
}
