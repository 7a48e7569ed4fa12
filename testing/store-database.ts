import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addPerson } from "@/server/access/people";
import { createToken } from "@/server/access/tokens";
import type { Context } from "@/server/context";
import { openContext } from "@/server/open-context";
import { migrateDatabase } from "@/server/prepare-database";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { readSettings } from "@/server/settings";
import { syncSummaries } from "@/server/summaries/sync";
import { createGameDatabase, type GameDatabase } from "./game-database";
import { insertLog, insertStates } from "./game-rows";
import { leaveEvidence } from "./leave-evidence";
import { join as joinTeam } from "./people";
import { postgresBinaries, startPostgres } from "./postgres-server";
import { played } from "./review-rows";
import { steering } from "./rollout-game";
import { stateRow } from "./state-rows";

const HEADING = "-- Simulated data. Made by `node scripts/store-database.js`; do not edit.\n";

async function simulate(game: GameDatabase, context: Context): Promise<void> {
  await migrateDatabase(context);
  await insertLog(game, [...played(1, { composite: [40, 52] }), ...played(2, { trust: [40, 31] })]);
  await insertStates(
    game,
    [1, 2, 3, 4].map((player) => stateRow(player)),
  );
  await joinTeam(context, "pm@example.com", "admin");
  await addPerson(context, "pm@example.com", { email: "designer@example.com", role: "editor" });
  await createToken(context, "pm@example.com", { name: "Simulated monitor", role: "viewer" });
  await leaveEvidence(context);

  await steering(context, 2).launch({ hypothesis: "Simulated: skips feel natural" });
  await steering(context, 2).take("roll_back");
  await syncSummaries(context);
  await freezeEndedRollouts(context);
  await steering(context, 3).launch({ hypothesis: "Simulated: moods lengthen sessions" });
}

/** Our schema, and the rows of the game's tables, as SQL that any client can run. */
function dump(url: string): string {
  const pgDump = (...options: string[]) =>
    execFileSync(
      join(postgresBinaries() as string, "pg_dump"),
      [url, "-Ox", "--column-inserts", ...options],
      {
        encoding: "utf8",
      },
    );
  const secrets = ["cookie_secret", "sign_ins", "one_time_links"].map(
    (table) => `--exclude-table-data=shadowboard.${table}`,
  );
  const text = pgDump("-a", "-n", "auth", "-n", "public") + pgDump("-n", "shadowboard", ...secrets);
  return text.replace(/^(--.*|\\.*|)\n/gm, "");
}

const server = await startPostgres();
try {
  const game = await createGameDatabase(server.url);
  const context = await openContext(readSettings({ DATABASE_URL: game.url }), "silent");
  await simulate(game, context);
  await context.close();
  writeFileSync(join(import.meta.dirname, "fixtures", "stored-database.sql"), HEADING + dump(game.url));
  await game.drop();
} finally {
  server.stop();
}
