import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { lock, onlyRow, type Tx } from "@/db/database";
import { UserError } from "@/lib/errors";
import { handOverSchemaSql } from "@/lib/health/role-sql";

type SchemaRights = { role: string; exists: boolean; usable: boolean; mayCreate: boolean };

async function ensureSchema(tx: Tx): Promise<void> {
  const { role, exists, usable, mayCreate } = await onlyRow<SchemaRights>(
    tx,
    sql`select quote_ident(current_user) as role, schema.oid is not null as exists,
               has_schema_privilege(schema.oid, 'create') and has_schema_privilege(schema.oid, 'usage') as usable,
               has_database_privilege(current_database(), 'create') as "mayCreate"
        from (select to_regnamespace('shadowboard')::oid) schema (oid)`,
  );
  if (exists && usable) return;
  if (!exists && mayCreate) return void (await tx.execute(sql`create schema shadowboard`));
  throw new UserError(
    `Role ${role} lacks the permission to create tables in schema shadowboard. As an administrator, run:\n${handOverSchemaSql(role)}`,
    503,
  );
}

/** So that a command run as an administrator leaves no new table that the dashboard's own role cannot use. */
async function actAsOwner(tx: Tx): Promise<void> {
  await tx.execute(sql`
    select set_config('role', pg_get_userbyid(owner), true)
    from pg_namespace schema,
         coalesce((select relowner from pg_class where relnamespace = schema.oid and relname = 'migrations'), nspowner) owner
    where nspname = 'shadowboard' and pg_has_role(owner, 'usage') and has_schema_privilege(owner, schema.oid, 'create')`);
}

/**
 * Applies the migrations that the ledger lacks, and returns how many.
 * Drizzle's own migrator takes no lock, and needs the right to create schemas.
 */
export async function migrate(tx: Tx, migrationsFolder: string): Promise<number> {
  await lock(tx, "migrate");
  await ensureSchema(tx);
  await actAsOwner(tx);
  await tx.execute(sql`
    create table if not exists shadowboard.migrations (
      number integer primary key, digest text not null, applied_at timestamptz not null default now())`);

  const known = readMigrationFiles({ migrationsFolder });
  const { applied } = await onlyRow<{ applied: number }>(
    tx,
    sql`select count(*)::int as applied from shadowboard.migrations`,
  );
  if (applied > known.length) {
    throw new UserError("This database was last used by a newer Shadowboard. Upgrade this one.", 503);
  }
  for (const [number, migration] of [...known.entries()].slice(applied)) {
    for (const statement of migration.sql) await tx.execute(sql.raw(statement));
    await tx.execute(
      sql`insert into shadowboard.migrations (number, digest) values (${number}, ${migration.hash})`,
    );
  }
  await tx.execute(sql`set local role to default`);
  return known.length - applied;
}
