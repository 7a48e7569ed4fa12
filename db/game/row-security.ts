import { type SQL, sql } from "drizzle-orm";
import { holds, onlyRow, rows, type Tx } from "@/db/database";
import { operands, type Policy } from "@/lib/health/policy";
import type { Command } from "@/lib/health/role-sql";

/** A restrictive policy's quoted name, and the SQL that exempts our role from it. */
type Restriction = { name: string; exemption: string };

export type HiddenRows = {
  /** No permissive policy admits every row. */
  lacksPolicy: boolean;
  /** The restrictive policies that can hold rows back. */
  restrictions: Restriction[];
};

/** A query for the policies that govern a role's command on a table, as a `Policy` and a `Restriction` each. */
export function selectPolicies(table: SQL, command: SQL, role: SQL): SQL {
  return sql`
    select quote_ident(policyname) as name, permissive = 'PERMISSIVE' as permissive, conditions,
           format('alter policy %I on %I.%I%s%s;', policyname, schemaname, tablename,
                  ' using (current_user = ' || quote_literal(${role}) || ' or ' || qual || ')',
                  ' with check (current_user = ' || quote_literal(${role}) || ' or ' || with_check || ')') as exemption
    from pg_policies,
         array_remove(array[case when ${command} <> 'insert' then qual end,
                            case when ${command} in ('insert', 'update') then coalesce(with_check, qual) end], null) conditions
    where (schemaname, tablename) = (select nspname, relname from pg_class policed
                                     join pg_namespace on pg_namespace.oid = relnamespace where policed.oid = ${table})
      and cmd in ('ALL', upper(${command})) and conditions <> '{}'
      and exists (select from unnest(roles) member
                  where case when member = 'public' then true else pg_has_role(${role}, member, 'usage') end)
    order by policyname`;
}

/** We send no token, so Supabase's functions give null. Our role may call them in a policy, but not name them. */
function withoutToken(condition: string): string {
  return condition
    .replaceAll("auth.uid()", "(null::uuid)")
    .replaceAll("auth.jwt()", "(null::jsonb)")
    .replace(/auth\.(role|email)\(\)/g, "(null::text)");
}

/** A condition that needs a row, or something that our role may not name, cannot be run by itself and counts as false. */
async function holdsAlone(tx: Tx, condition: string): Promise<boolean> {
  await tx.execute(sql`savepoint policy`);
  const result = await holds(tx, sql.raw(withoutToken(condition))).catch(() => false);
  await tx.execute(sql`rollback to savepoint policy`);
  return result;
}

async function holdsForAllRows(tx: Tx, condition: string): Promise<boolean> {
  const alternatives = operands(condition, "OR");
  if (alternatives.length === 1) return holdsAlone(tx, condition);
  for (const alternative of alternatives) if (await holdsForAllRows(tx, alternative)) return true;
  return false;
}

async function admitsAll(tx: Tx, { conditions }: Policy): Promise<boolean> {
  for (const condition of conditions) if (!(await holdsForAllRows(tx, condition))) return false;
  return true;
}

/**
 * Why row-level security may hide rows of `table`, a name or an oid, from a command of our role, if it can.
 * Counting cannot tell: hidden rows leave no trace.
 */
export async function hiddenRows(tx: Tx, table: string, command: Command): Promise<HiddenRows | null> {
  const oid = sql`${table}::regclass`;
  if (!(await holds(tx, sql`row_security_active(${oid})`))) return null;
  const policies = await rows<Policy & Restriction>(
    tx,
    selectPolicies(oid, sql`${command}::text`, sql`current_user`),
  );
  // The usual case then runs none of the game's own conditions, whose failures would fill the database's log.
  let lacksPolicy = !policies.some(
    ({ permissive, conditions }) => permissive && conditions.every((condition) => condition === "true"),
  );
  const restrictions: Restriction[] = [];
  for (const policy of policies) {
    if (policy.permissive) lacksPolicy &&= !(await admitsAll(tx, policy));
    else if (!(await admitsAll(tx, policy))) restrictions.push(policy);
  }
  return lacksPolicy || restrictions.length > 0 ? { lacksPolicy, restrictions } : null;
}

/** Goes by the size on disk, partitions included, which no policy hides. */
export async function isSurelyEmpty(tx: Tx, oid: string): Promise<boolean> {
  const { empty } = await onlyRow<{ empty: boolean }>(
    tx,
    sql`select pg_relation_size(${oid}::oid) + coalesce(sum(pg_relation_size(relid)), 0) = 0 as empty
        from pg_partition_tree(${oid}::oid)`,
  );
  return empty;
}
