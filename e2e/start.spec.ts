import pg from "pg";
import { runCli } from "@/testing/run-cli";
import { scratchFolder } from "./support/folders";
import { expect, test } from "./support/test";

test("a taken port is reported before the database is opened", async ({ serve }) => {
  const app = await serve({ SHADOWBOARD_DATA_DIR: scratchFolder() }, ["--no-demo"]);
  const { port } = new URL(app.url);
  // Opening the same folder would be refused with another message.
  const second = await runCli(["start", "--port", port], app.environment);
  expect(second.code).toBe(2);
  expect(second.stderr).toContain(`Port ${port} is already in use`);
});

for (const signal of ["SIGTERM", "SIGINT"] as const) {
  test(`${signal} ends the server cleanly, with a client still connected`, async ({
    request,
    game,
    serve,
  }) => {
    const app = await serve({ DATABASE_URL: game.url });
    await request.get(`${app.url}/api/health`);
    expect(await app.stop(signal)).toBe(0);
    expect(app.output()).not.toContain("job failed");
  });
}

test("the health check follows the database", async ({ request, game, serve }) => {
  const app = await serve({ DATABASE_URL: game.url });
  const status = async () => (await request.get(`${app.url}/api/health`)).status();
  expect(await status()).toBe(200);

  const name = new URL(game.url).pathname.slice(1);
  const server = new pg.Client(process.env.TEST_DATABASE_URL);
  await server.connect();
  await server.query(`alter database ${name} allow_connections false`);
  await server.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [name]);
  await expect.poll(status).toBe(503);
  await server.query(`alter database ${name} allow_connections true`);
  await server.end();
  await expect.poll(status).toBe(200);
});
