import { createGameDatabase, onConnection } from "@/testing/game-database";
import { type PostgresServer, postgresBinaries, startPostgres } from "@/testing/postgres-server";
import { test as base, expect as baseExpect } from "../../support/test";

/** Recovery waits for the next turn of a background job, which can be 20 seconds off. */
export const expect = baseExpect.configure({ timeout: 90_000 });

/** Here `game` is on a server that a test may stop. */
export const test = base.extend<object, { postgres: PostgresServer }>({
  postgres: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the dependencies from this pattern.
    async ({}, use) => {
      test.skip(!postgresBinaries(), "needs the PostgreSQL binaries");
      const server = await startPostgres();
      await use(server);
      server.stop();
    },
    { scope: "worker" },
  ],

  game: async ({ postgres }, use) => {
    test.slow();
    const game = await createGameDatabase(postgres.url);
    // A trap talks through files on the server.
    await onConnection(
      game.superuserUrl,
      "grant execute on function pg_stat_file(text, boolean) to game_admin",
      "grant pg_write_server_files to game_admin",
    );
    await use(game);
    await game.drop();
  },
});
