import { join } from "node:path";
import { LONG_WORK } from "@/db/database";
import { checkGameTables } from "@/db/game/check-tables";
import { createGameTables } from "@/db/game/create-tables";
import { migrate } from "@/db/migrate";
import type { Context } from "@/server/context";
import { PACKAGE_ROOT } from "@/server/package-root";

/** Applies our migrations and returns how many were due. The embedded database also gets the game's tables. */
export function migrateDatabase({ db }: Context, { gameTables = false } = {}): Promise<number> {
  return db.write(
    "migrate",
    async (tx) => {
      const applied = await migrate(tx, join(PACKAGE_ROOT, "db", "migrations"));
      if (gameTables || db.kind === "embedded") await createGameTables(tx);
      return applied;
    },
    LONG_WORK,
  );
}

/** Migrates, then refuses a database whose game tables cannot be read in full. */
export async function prepareDatabase(context: Context): Promise<void> {
  await migrateDatabase(context);
  await context.db.read("check game tables", checkGameTables);
}
