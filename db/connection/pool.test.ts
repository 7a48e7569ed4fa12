import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { connectToServer } from "@/db/connection/server";
import { lock, onlyRow, tryLock } from "@/db/database";
import { createGameDatabase } from "@/testing/game-database";
import { startRelay } from "@/testing/relay";
import { describeOnServer, serverUrl } from "@/testing/test-game";

async function bareDatabase() {
  const { url, drop } = await createGameDatabase(serverUrl, { bare: true });
  onTestFinished(drop);
  return url;
}

function open(url: string) {
  const db = connectToServer(url, undefined, () => {});
  onTestFinished(db.close);
  return db;
}

describeOnServer("the pool", () => {
  test("every kind of transaction has a time limit without asking for one", async () => {
    const db = open(await bareDatabase());
    for (const run of [db.read, db.write, db.scan])
      expect(await run("test", (tx) => onlyRow(tx, sql`show statement_timeout`))).toEqual({
        statement_timeout: "15s",
      });
  });

  test("sixty transactions at once share six connections", async () => {
    const db = open(await bareDatabase());
    const backends = await Promise.all(
      Array.from({ length: 20 }, () => [db.read, db.write, db.scan])
        .flat()
        .map((run) => run("test", (tx) => onlyRow(tx, sql`select pg_backend_pid() as pid, pg_sleep(0.01)`))),
    );
    expect(new Set(backends.map(({ pid }) => pid)).size).toBe(6);
  });

  test("when the network goes silent, we give up, the server frees our locks, and the next try works", async () => {
    const relay = await startRelay(await bareDatabase());
    onTestFinished(relay.close);
    const db = open(relay.url);
    const cutOff = db.write(
      "test",
      async (tx) => {
        await lock(tx, "test");
        relay.silence();
        await tx.execute("select 1");
      },
      { timeoutMs: 1_000 },
    );
    await expect(cutOff).rejects.toThrow("The connection to the database was lost (no answer in time)");
    await expect.poll(() => db.write("test", (tx) => tryLock(tx, "test")), { timeout: 30_000 }).toBe(true);
  });
});
