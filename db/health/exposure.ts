import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { GAME_TABLES } from "@/db/game/definitions";
import { selectPolicies } from "@/db/game/row-security";
import type { ApiGrant } from "@/lib/health/exposure-check";

/** Each command that a role of Supabase's Data API may run on a table of the game's or ours, if only on one column. */
export function apiGrants(tx: Tx): Promise<ApiGrant[]> {
  return rows<ApiGrant>(
    tx,
    sql`select c.oid::regclass::text as "table", c.relnamespace = to_regnamespace('shadowboard') is true as ours,
               api.rolname::text as role, command, c.relrowsecurity and not api.rolbypassrls as "rowSecurity",
               has_any_column_privilege('public', c.oid, 'select, insert, update')
                 or has_table_privilege('public', c.oid, 'delete') as "toPublic",
               (select coalesce(json_agg(policy), '[]')
                from (${selectPolicies(sql`c.oid`, sql`command`, sql`api.rolname`)}) policy) as policies
        from pg_class c, pg_roles api, unnest(array['select', 'insert', 'update', 'delete']) command
        where api.rolname in ('anon', 'authenticated') and c.relkind in ('r', 'p')
          and (c.relnamespace = to_regnamespace('shadowboard')
               or c.relname = any(${sql.param(GAME_TABLES.map(({ name }) => name))}::name[]))
          and has_schema_privilege(api.oid, c.relnamespace, 'usage')
          and case command when 'delete' then has_table_privilege(api.oid, c.oid, command)
                           else has_any_column_privilege(api.oid, c.oid, command) end
        order by c.oid, role`,
  );
}
