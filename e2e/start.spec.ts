import { spawn } from "node:child_process";
import pg from "pg";
import { startRelay } from "@/testing/relay";
import { runCli } from "@/testing/run-cli";
import { whenServing } from "@/testing/start-app";
import { scratchFolder } from "./support/folders";
import { openForm, signIn, submitSignIn } from "./support/sign-in";
import { expect, test } from "./support/test";

/** Refusing connections also drops the open ones. */
async function allowConnections(databaseUrl: string, allowed: boolean): Promise<void> {
  const name = new URL(databaseUrl).pathname.slice(1);
  const server = new pg.Client(process.env.TEST_DATABASE_URL);
  await server.connect();
  await server.query(`alter database ${name} allow_connections ${allowed}`);
  if (!allowed)
    await server.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [name]);
  await server.end();
}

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
  await allowConnections(game.url, false);
  await expect.poll(status).toBe(503);
  await allowConnections(game.url, true);
  await expect.poll(status).toBe(200);
});

test("pages cannot be framed, and run no script but their own", async ({ page, demo, expectedErrors }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const response = await page.goto(demo.url);
  expect(response?.headers()).toMatchObject({
    "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
    "x-content-type-options": "nosniff",
  });
  expect([...origins]).toEqual([demo.url]);

  expectedErrors.push(/Content Security Policy/);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow();
  await expect(page).not.toHaveTitle("ran");
});

test("with the database away, a page says so and comes back by itself", async ({
  page,
  game,
  serve,
  expectedErrors,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "admin");
  expectedErrors.push(/503/);
  await allowConnections(game.url, false);
  await page.goto(`${app.url}/settings`);
  await expect(page.getByText("your sign-in cannot be checked").first()).toBeVisible();
  await allowConnections(game.url, true);
  await expect(page.getByTestId("answer")).toHaveText("1 person and 0 tokens have access.", {
    timeout: 60_000,
  });
});

test("with the database away, a stranger is told so and nothing more", async ({ page, game, serve }) => {
  const relay = await startRelay(game.url);
  const app = await serve({ DATABASE_URL: relay.url });
  relay.close();
  const { host } = new URL(relay.url);
  async function expectDiscretion() {
    await expect(page.getByText("The database does not answer")).toBeVisible();
    expect(await page.content()).not.toContain(host);
  }
  await openForm(page, `${app.url}/sign-in`);
  await submitSignIn(page, "admin@example.com");
  await expectDiscretion();
  for (const path of ["set-password", "setup"]) {
    expect((await page.goto(`${app.url}/${path}?token=any`))?.status()).not.toBe(500);
    await expectDiscretion();
  }
  expect(app.output()).toContain(host);
});

test("SIGTERM to `npm start` ends the server too", async ({ request, game }) => {
  const env = { ...process.env, DATABASE_URL: game.url, PORT: "0" };
  const app = await whenServing(spawn("npm", ["start"], { env }));
  await app.stop();
  await expect(request.get(`${app.url}/api/health`)).rejects.toThrow("ECONNREFUSED");
});
