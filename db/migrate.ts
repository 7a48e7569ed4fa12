import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { lock, onlyRow, type Tx } from "@/db/database";
import { UserError } from "@/lib/errors";

type Standing = { role: string; exists: boolean; usable: boolean; mayCreate: boolean };

async function ensureSchema(tx: Tx): Promise<void> {
  const { role, exists, usable, mayCreate } = await onlyRow<Standing>(
    tx,
    sql`select quote_ident(current_user) as role, schema.oid is not null as exists,
               has_schema_privilege(schema.oid, 'create') and has_schema_privilege(schema.oid, 'usage') as usable,
               has_database_privilege(current_database(), 'create') as "mayCreate"
        from (select to_regnamespace('shadowboard')::oid) schema (oid)`,
  );
  if (exists && usable) return;
  if (!exists && mayCreate) return void (await tx.execute(sql`create schema shadowboard`));
  const fix = exists
    ? `alter schema shadowboard owner to ${role};`
    : `create schema shadowboard authorization ${role};`;
  throw new UserError(
    `Role ${role} lacks the permission to create tables in schema shadowboard. As an administrator, run: ${fix}`,
    503,
  );
}

/**
 * Applies the migrations that the ledger lacks, and returns how many.
 * Drizzle's own migrator takes no lock, and needs the right to create schemas.
 */
export async function migrate(tx: Tx, migrationsFolder: string): Promise<number> {
  await lock(tx, "migrate");
  await ensureSchema(tx);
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
  return known.length - applied;
}
