import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { explainFailure } from "@/db/connection/explain-failure";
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

// The messages are those in the sources of Supavisor, old and new, and of PgBouncer.
test.each([
  ["XX000", "Max client connections reached", /is busy/],
  ["XX000", "(EMAXCONN) max client connections reached, limit: 200", /is busy/],
  [
    "XX000",
    "(EMAXCONNSESSION) max clients reached in session mode - max clients are limited to pool_size: 15",
    /is busy/,
  ],
  [
    "XX000",
    "(ECHECKOUTTIMEOUT) unable to check out connection from the pool after 60000ms in Transaction mode",
    /is busy/,
  ],
  ["08P01", "no more connections allowed (max_client_conn)", /is busy/],
  ["XX000", "Tenant or user not found", /<role>\.<project-ref>/],
  ["XX000", "(ENOTFOUND) tenant/user me.abc not found", /<role>\.<project-ref>/],
  [
    "XX000",
    "(ENOIDENTIFIER) no tenant identifier provided (external_id or sni_hostname required)",
    /<role>\.<project-ref>/,
  ],
  ["XX000", "(ESSLREQUIRED) SSL connection is required for user: me", /sslmode=verify-full/],
  ["XX000", "Anything else", /or its pooler failed \(Anything else\)/],
])("a pooler's refusal is explained: %s %s", async (code, message, explanation) => {
  const fields = Buffer.from(`SFATAL\0C${code}\0M${message}\0\0`);
  const head = Buffer.from("E....");
  head.writeInt32BE(fields.length + 4, 1);
  const pooler = createServer((socket) =>
    socket.once("data", () => socket.end(Buffer.concat([head, fields]))),
  );
  await once(pooler.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void pooler.close());
  expect(await failureOf(`postgres://me@127.0.0.1:${pooler.address().port}/game`)).toMatch(explanation);
});

test.each([
  ["ENETUNREACH", "connect ENETUNREACH 2001:db8::1:5432 - Local (:::0)", true],
  ["ENOTFOUND", "getaddrinfo ENOTFOUND db.example.supabase.co", true],
  ["ENETUNREACH", "connect ENETUNREACH 203.0.113.7:5432 - Local (0.0.0.0:0)", false],
])("%s %s points to IPv6: %s", (code, message, points) => {
  expect(explainFailure(Object.assign(new Error(message), { code })).message.includes("IPv6")).toBe(points);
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
