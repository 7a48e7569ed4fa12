import { sql } from "drizzle-orm";
import { holds, onlyRow, rows, type Tx } from "@/db/database";
import { policyAppliesTo, readsColumns } from "@/db/game/catalog";

type Policy = { name: string; permissive: boolean; condition: string; variesByRow: boolean };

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
               pg_get_expr(polqual, polrelid) as condition, ${readsColumns(sql`polqual`)} as "variesByRow"
        from pg_policy
        where polrelid = ${oid}::oid and polcmd in ('r', '*') and polqual is not null
          and ${policyAppliesTo()}
        order by polname`,
  );
}

/** Why row-level security may hide rows from our role, if it can. Counting cannot tell: hidden rows leave no trace. */
export async function hiddenRows(tx: Tx, oid: string): Promise<HiddenRows | null> {
  const hidden: HiddenRows = { lacksPolicy: true, restrictions: [] };
  for (const policy of await readPolicies(tx, oid)) {
    const admitsAll = !policy.variesByRow && (await holds(tx, sql.raw(policy.condition)));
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
