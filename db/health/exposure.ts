import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { policyAppliesTo } from "@/db/game/catalog";
import { GAME_TABLES } from "@/db/game/definitions";
import type { Exposure } from "@/lib/health/exposure-check";

/** Policies are judged by their text: only the two usual ways of admitting everyone count as open. */
export function findExposures(tx: Tx): Promise<Exposure[]> {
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
