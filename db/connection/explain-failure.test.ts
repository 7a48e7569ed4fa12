import { expect, test } from "vitest";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";
import { freePort } from "@/testing/postgres-server";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, serverUrl, temporaryFolder, testGame } from "@/testing/test-game";

async function failureOf(url: string) {
  const { db } = await openContext(readSettings({ DATABASE_URL: url }), "silent");
  return db
    .read("test", async () => "connected")
    .catch((error) => error.message)
    .finally(db.close);
}

test("an unreachable database ends a command with its address and the fix, and no password or stack", async () => {
  const port = await freePort();
  const { code, stderr } = await runCli(["migrate"], {
    DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${port}/game`,
  });
  expect(code).toBe(2);
  expect(stderr).toMatch(new RegExp(`Cannot reach the database.*127.0.0.1:${port}.*Check the host and port`));
  expect(stderr).not.toMatch(/hunter2|\n\s+at /);
});

test("a password that breaks the URL is explained and not repeated", async () => {
  const message = await failureOf(`postgres://me:hun#ter2@127.0.0.1:${await freePort()}/game`);
  expect(message).toContain("percent-encode");
  expect(message).not.toContain("ter2");
});

test("a missing CA file is named", async () => {
  const url = `postgres://me@127.0.0.1:${await freePort()}/game?sslrootcert=${temporaryFolder()}/ca.crt`;
  expect(await failureOf(url)).toMatch(/Cannot read a certificate file.*ca\.crt/);
});

describeOnServer("a server that answers", () => {
  test.each([
    [{ pathname: "no_such_game" }, /No such database.*no_such_game/],
    [{ username: "no_such_role" }, /refused the sign-in.*no_such_role/],
  ])("explains %o", async (change, message) => {
    expect(await failureOf(Object.assign(new URL(serverUrl), change).href)).toMatch(message);
  });

  test("explains a query past its time limit", async () => {
    const { context } = await testGame();
    const slow = context.db.read("test", (tx) => tx.execute("select pg_sleep(30)"), { timeoutMs: 50 });
    await expect(slow).rejects.toThrow(/ran past its time limit/);
  });
});
