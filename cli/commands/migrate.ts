import type { Command } from "commander";
import { withContext } from "@/cli/with-context";
import { migrateDatabase } from "@/server/prepare-database";

export function addMigrateCommand(program: Command): void {
  program
    .command("migrate")
    .description("apply the migrations of schema shadowboard")
    .option("--game-tables", "also create the game's three tables where they are missing")
    .action(async (options: { gameTables?: boolean }) => {
      const applied = await withContext((context) => migrateDatabase(context, options));
      console.log(`Schema shadowboard is up to date. Migrations applied: ${applied}.`);
    });
}
