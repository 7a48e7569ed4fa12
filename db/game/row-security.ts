import { sql } from "drizzle-orm";
import { onlyRow, rows, type Tx } from "@/db/database";

type Policy = { name: string; permissive: boolean; condition: string; readsColumns: boolean };

export type HiddenRows = {
  /** No permissive policy admits every row. */
  lacksPolicy: boolean;
  /** Quoted names of the restrictive policies that can hold rows back. */
  restrictions: string[];
};

function readPolicies(tx: Tx, oid: string): Promise<Policy[]> {
  return rows<Policy>(
    tx,
    sql`select quote_ident(polname) as name, polpermissive as permissive,
               pg_get_expr(polqual, polrelid) as condition, polqual::text like '%{VAR %' as "readsColumns"
        from pg_policy
        where polrelid = ${oid}::oid and polcmd in ('r', '*') and polqual is not null
          and exists (select from unnest(polroles) role
                      where case when role = 0 then true else pg_has_role(role, 'usage') end)
        order by polname`,
  );
}

/** A condition that reads no column, such as `current_user = 'dashboard'`, holds for all rows or none. */
async function admitsEveryRow(tx: Tx, { condition, readsColumns }: Policy): Promise<boolean> {
  if (readsColumns) return false;
  return (await onlyRow<{ holds: boolean }>(tx, sql`select (${sql.raw(condition)}) is true as holds`)).holds;
}

/** Why row-level security may hide rows from our role, if it can. Counting cannot tell: hidden rows leave no trace. */
export async function hiddenRows(tx: Tx, oid: string): Promise<HiddenRows | null> {
  const hidden: HiddenRows = { lacksPolicy: true, restrictions: [] };
  for (const policy of await readPolicies(tx, oid)) {
    const admitsAll = await admitsEveryRow(tx, policy);
    if (policy.permissive && admitsAll) hidden.lacksPolicy = false;
    if (!policy.permissive && !admitsAll) hidden.restrictions.push(policy.name);
  }
  return hidden.lacksPolicy || hidden.restrictions.length > 0 ? hidden : null;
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
