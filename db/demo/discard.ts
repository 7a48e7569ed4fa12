import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { ADMIN_AREAS } from "@/lib/audit/entry";

/** Who has access and where alerts go. Any other table may hold something simulated, a table added later too. */
const KEPT = [
  ...["migrations", "audit_entries", "alert_webhook", "weekly_post"],
  ...["people", "sign_ins", "credentials", "one_time_links", "cookie_secret", "tokens", "password_attempts"],
];

/** For the embedded database alone. Ids go on from where they were, so that the copy takes no new row for an old one. */
export async function discardDemoData(tx: Tx): Promise<void> {
  const tables = await rows<{ name: string }>(
    tx,
    sql`select format('%I.%I', schemaname, tablename) as name from pg_tables
        where schemaname in ('public', 'shadowboard') and tablename <> all(${sql.param(KEPT)}::name[])`,
  );
  await tx.execute(sql.raw(`truncate ${tables.map(({ name }) => name).join(", ")}`));
  await tx.execute(
    sql`delete from shadowboard.audit_entries where split_part(action, '.', 1) <> all(${sql.param(ADMIN_AREAS)}::text[])`,
  );
}
