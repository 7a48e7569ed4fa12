import pg from "pg";
import type { GameDatabase } from "@/testing/game-database";
import { insertLog, playerId } from "@/testing/game-rows";
import { stat, viewGame } from "./support/dashboard";
import { expect, test } from "./support/test";

const logMessage = (game: GameDatabase) =>
  insertLog(game, [{ user_id: playerId(1), det_composite: 50, bay_composite: 52, bayesian_latency_ms: 5 }]);

async function setReachable(game: GameDatabase, reachable: boolean): Promise<void> {
  const name = new URL(game.url).pathname.slice(1);
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(`alter database ${name} allow_connections ${reachable}`);
  if (!reachable)
    await client.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [name]);
  await client.end();
}

test("new messages appear by themselves, and Back never shows the old count", async ({
  page,
  serve,
  game,
}) => {
  await logMessage(game);
  const app = await viewGame(page, serve, game);
  await page.goto(app.url);
  const count = stat(page, "Messages").getByRole("link");
  await expect(count).toHaveText("1");
  await expect(page.getByTestId("freshness")).toContainText("Live");
  await expect(page.getByTestId("plot")).toBeVisible();

  await count.click();
  await expect(page.getByTestId("answer")).toHaveText("1 message.");
  await logMessage(game);
  await expect(page.getByTestId("answer")).toHaveText("2 messages.");

  await page.goBack();
  expect(await count.textContent()).toBe("2");
});

test("rows stay as they are while the pointer moves among them, and then catch up", async ({
  page,
  serve,
  game,
}) => {
  await logMessage(game);
  const app = await viewGame(page, serve, game);
  await page.goto(`${app.url}/messages`);
  const rows = page.locator("tbody tr");
  const newestTimes = new Set<string>();
  page.on("response", async (response) => {
    if (response.url().endsWith("/api/v1/status")) newestTimes.add((await response.json()).newestAt);
  });

  let x = 0;
  const aimUntilSeen = (count: number) =>
    expect
      .poll(
        () =>
          rows
            .first()
            .hover({ position: { x: 5 + (x++ % 20), y: 5 } })
            .then(() => newestTimes.size),
        { intervals: [200], timeout: 30_000 },
      )
      .toBe(count);
  await aimUntilSeen(1);
  await logMessage(game);
  await aimUntilSeen(2);
  await page.waitForTimeout(1_000);
  expect(await rows.count()).toBe(1);
  await expect(rows).toHaveCount(2);
});

test("with the database away a page says so, and recovers", async ({ page, serve, game, expectedErrors }) => {
  expectedErrors.push(/status of 503/);
  await logMessage(game);
  const app = await viewGame(page, serve, game);
  await page.goto(`${app.url}/messages`);

  await setReachable(game, false);
  await expect(page.getByText("These figures are not updating")).toBeVisible();
  await expect(page.getByTestId("answer")).toHaveText("1 message.");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The database cannot be read");

  await setReachable(game, true);
  await expect(page.getByTestId("answer")).toHaveText("1 message.");
  await expect(page.getByText("These figures are not updating")).toBeHidden();
});

test("with the server away the figures stay, and then catch up", async ({
  page,
  serve,
  game,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  await logMessage(game);
  const app = await viewGame(page, serve, game);
  await page.goto(`${app.url}/messages`);

  await app.stop();
  await expect(page.getByText("The server is not answering")).toBeVisible();
  await expect(page.getByTestId("answer")).toHaveText("1 message.");

  await logMessage(game);
  await serve({ ...app.environment, PORT: new URL(app.url).port });
  await expect(page.getByTestId("answer")).toHaveText("2 messages.");
  await expect(page.getByTestId("freshness")).toContainText("Live");
});

test("a first backfill shows its progress", async ({ page, demo }) => {
  await page.route("**/api/v1/status", async (route) => {
    const status = await (await route.fetch()).json();
    await route.fulfill({ json: { ...status, backfill: { done: 30, total: 120 } } });
  });
  await page.goto(`${demo.url}/latency`);
  await expect(page.getByText("25% done")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Log read" })).toHaveAttribute("value", "0.25");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
