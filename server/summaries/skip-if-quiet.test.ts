import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { skipIfQuiet } from "@/server/summaries/skip-if-quiet";
import { createGameDatabase } from "@/testing/game-database";
import { postgresBinaries, startPostgres } from "@/testing/postgres-server";
import { testContext } from "@/testing/test-game";

// On a server of its own, because a write to any of a server's databases counts.
test.skipIf(!postgresBinaries())("a sync is skipped only when nobody else has written", async () => {
  const server = await startPostgres({ fsync: "off", autovacuum: "off" });
  onTestFinished(server.stop);
  const { url, query, drop } = await createGameDatabase(server.url);
  onTestFinished(drop);
  const context = await testContext({ DATABASE_URL: url });
  const newPlayer = "insert into auth.users values (gen_random_uuid())";
  const runs = async (during = async () => {}) => {
    let ran = false;
    await skipIfQuiet(context, async ({ db }) => {
      ran = true;
      await db.write("a step", during);
    });
    return ran;
  };

  expect([await runs(), await runs(), await runs()]).toEqual([true, false, false]);

  await query(newPlayer);
  expect([await runs(async () => void (await query(newPlayer))), await runs(), await runs()]).toEqual([
    true,
    true,
    false,
  ]);

  const slow = new pg.Client(url);
  await slow.connect();
  await slow.query(`begin; ${newPlayer}`);
  expect(await runs()).toBe(true);
  await slow.query("commit");
  await slow.end();
  expect([await runs(), await runs()]).toEqual([true, false]);
});
