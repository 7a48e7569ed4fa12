import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { policyAppliesTo } from "@/db/game/catalog";
import { GAME_TABLES } from "@/db/game/definitions";
import { plural } from "@/lib/format";
import { ok, type Result } from "@/lib/health/report";

/** `open`: reaches other players' rows. Otherwise a policy lets players write rows of their own. */
type Exposure = { table: string; ours: boolean; open: boolean; roles: string[] };

/** Policies are judged by their text: only the two usual ways of admitting everyone count as open. */
function findExposures(tx: Tx): Promise<Exposure[]> {
  return rows<Exposure>(
    tx,
    sql`with reach as (
          select c.oid, c.relnamespace, rolname, command,
                 not c.relrowsecurity or rolbypassrls or bool_or(policy.condition in ('true', '(auth.uid() IS NOT NULL)')) as open,
                 count(policy.*) > 0 as has_policy
          from pg_class c, pg_roles role,
               (values ('select', 'r'), ('insert', 'a'), ('update', 'w'), ('delete', 'd')) commands (command, code)
          left join lateral (
            select pg_get_expr(coalesce(polqual, polwithcheck), polrelid) as condition from pg_policy
            where polrelid = c.oid and polpermissive and polcmd::text in (code, '*')
              and ${policyAppliesTo(sql`role.oid`)}
          ) policy on true
          where rolname in ('anon', 'authenticated') and c.relkind in ('r', 'p')
            and (c.relnamespace = to_regnamespace('shadowboard')
                 or c.relname = any(${sql.param(GAME_TABLES.map(({ name }) => name))}::name[]))
            and has_schema_privilege(role.oid, c.relnamespace, 'usage') and has_table_privilege(role.oid, c.oid, command)
          group by c.oid, c.relnamespace, c.relrowsecurity, rolname, rolbypassrls, command)
        select oid::regclass::text as "table", relnamespace = to_regnamespace('shadowboard') is true as ours,
               bool_or(open) is true as open,
               array_agg(distinct rolname::text)
                 || case when has_table_privilege('public', oid, 'select, insert, update, delete') then '{public}'::text[] end as roles
        from reach where open or has_policy and command <> 'select' group by oid, relnamespace order by 1`,
  );
}

/** Supabase's Data API acts as `anon` for anyone with the public key, and as `authenticated` for any player. */
export async function checkExposure(tx: Tx): Promise<Result> {
  const exposures = await findExposures(tx);
  if (exposures.length === 0)
    return ok("Roles anon and authenticated reach nothing beyond a player's own rows.");
  const names = (open: boolean): string =>
    [
      ...new Set(
        exposures
          .filter((found) => found.open === open)
          .map(({ table, ours }) => (ours ? "schema shadowboard" : table)),
      ),
    ].join(", ");
  const statements = exposures.map(({ table, ours, open, roles }) => {
    const rights = open ? "all" : "insert, update, delete, truncate";
    return `revoke ${ours ? "all on schema shadowboard" : `${rights} on ${table}`} from ${[...roles, ...(ours ? ["public"] : [])].join(", ")};`;
  });
  const sentences = [
    names(true) && `Roles anon or authenticated reach every row of ${names(true)}.`,
    names(false) && `Players can rewrite their own rows of ${names(false)}.`,
  ];
  return {
    level: names(true) ? "critical" : "warning",
    summary: `${plural(exposures.length, "table is", "tables are")} exposed. ${sentences.filter(Boolean).join(" ")}`,
    count: exposures.length,
    effect:
      "Whoever holds the game's public key may read players' data, or forge the rows that the figures rest on.",
    fix: "Make sure that the game's server connects as service_role or as the tables' owner. Then, as an administrator, run:",
    sql: [...new Set(statements)].join("\n"),
  };
}
