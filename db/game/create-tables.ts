import { sql } from "drizzle-orm";
import { lock, type Tx } from "@/db/database";
import { createStatements } from "@/db/game/create-statements";
import { describeHost, type Host } from "@/db/game/host";
import { inspectGameTables } from "@/db/game/inspect-tables";
import { UserError } from "@/lib/errors";

function requireRights({ role, mayCreate, mayReferenceUsers }: Host): void {
  const grants = [
    ...(mayCreate ? [] : [`grant usage, create on schema public to ${role};`]),
    ...(mayReferenceUsers === false
      ? [`grant usage on schema auth to ${role}; grant references on auth.users to ${role};`]
      : []),
  ];
  if (grants.length === 0) return;
  throw new UserError(
    `Role ${role} lacks the permission to create the game's tables. Connect as the database's owner, or have an administrator run: ${grants.join(" ")}`,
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
