import { sql } from "drizzle-orm";
import { lock, type Tx } from "@/db/database";
import { createStatements } from "@/db/game/create-statements";
import { describeHost, type Host } from "@/db/game/host";
import { inspectGameTables } from "@/db/game/inspect-tables";
import { UserError } from "@/lib/errors";

function requireRights({ role, mayCreate, mayReferenceUsers }: Host): void {
  if (mayCreate && mayReferenceUsers !== false) return;
  // On Supabase not even an administrator can grant the use of schema auth.
  const grant =
    mayReferenceUsers === false ? "." : `, or have one run: grant usage, create on schema public to ${role};`;
  throw new UserError(
    `Role ${role} lacks the permission to create the game's tables. Run this command once with an administrator's DATABASE_URL${grant}`,
    503,
  );
}

/** Creates those of the game's tables that are missing. One that exists stays exactly as it is. */
export async function createGameTables(tx: Tx): Promise<void> {
  await lock(tx, "migrate");
  const missing = (await inspectGameTables(tx)).filter(
    ({ found }) => !found?.onPath && found?.schema !== "public",
  );
  if (missing.length === 0) return;
  const host = await describeHost(tx);
  requireRights(host);
  for (const statement of missing.flatMap(({ table }) => createStatements(table, host))) {
    await tx.execute(sql.raw(statement));
  }
}
