import type { Locator, Page } from "@playwright/test";
import { fillGameDatabase } from "@/testing/game-database";
import { insertLog, playerId } from "@/testing/game-rows";
import { choose, countIn, downloadRows, panel, pointAt, stat, viewGame } from "./support/dashboard";
import { expect, test } from "./support/test";

const WORKLOAD = { players: 200, rows: 20_000, seed: 0.3 };

async function expectListOf(page: Page, count: number): Promise<void> {
  expect(count).toBeGreaterThan(0);
  await expect(page).toHaveURL(/\/messages/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Messages");
  expect(countIn(await page.getByTestId("answer").textContent())).toBe(count);
  await expect(page.locator("tbody tr")).toHaveCount(Math.min(count, 50));
  await page.goBack();
}

async function followCount(link: Locator): Promise<void> {
  const count = countIn(await link.textContent());
  await link.click();
  await expectListOf(link.page(), count);
}

/** `says` finds the mark's count in its tooltip. */
async function followMark(chart: Locator, says: RegExp, x: number, y?: number): Promise<void> {
  const page = chart.page();
  await pointAt(chart, x, y);
  const count = countIn(says.exec(await page.getByRole("tooltip").innerText())?.[0] ?? null);
  await page.mouse.down();
  await page.mouse.up();
  await expectListOf(page, count);
}

test("counts and marks open exactly as many messages as they show", async ({ page, serve, game }) => {
  await fillGameDatabase(game.url, WORKLOAD);
  // The workload leaves some hours empty, and the one in the middle of the last day is clicked.
  const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
  const scores = { user_id: playerId(1), det_composite: 50, bay_composite: 51 };
  await insertLog(
    game,
    [11, 12, 13].map((hours) => ({ ...scores, timestamp: hoursAgo(hours) })),
  );
  const app = await viewGame(page, serve, game, { SHADOWBOARD_TIME_ZONE: "Asia/Kolkata" });

  await page.goto(`${app.url}/agreement?range=90d&metric=trust`);
  await followCount(stat(page, "Messages compared").getByRole("link").first());
  await followMark(panel(page, "Gap over time"), /[\d,]+ messages?/, 0.6);
  await followMark(panel(page, "Score against score"), /Messages: [\d,]+/, 0.5, 0.52);
  await followMark(panel(page, "Difference by score level"), /Messages: [\d,]+/, 0.5);
  await followMark(panel(page, "Size of the differences"), /Messages\s+[\d,]+/, 0.5);

  await page.goto(`${app.url}/agreement?range=24h`);
  await followMark(panel(page, "Bias over time"), /[\d,]+ messages?/, 0.5);

  await page.goto(`${app.url}/latency`);
  await followCount(stat(page, "Very slow (p99)").getByRole("link"));
  await followCount(panel(page, "By chapter").getByRole("link").first());
  await followMark(panel(page, "Latency over time"), /[\d,]+ messages?/, 0.4);
  await followMark(panel(page, "How long messages take"), /Messages\s+[\d,]+/, 0.3);

  await test.step("a chart's table has the same links, for the keyboard", async () => {
    const histogram = panel(page, "How long messages take");
    await choose(histogram, "View as table");
    const link = histogram.getByRole("link").nth(3);
    const count = countIn(await link.textContent());
    await link.press("Enter");
    await expectListOf(page, count);
  });
});

test("a list pages through, and downloads, the very rows that SQL finds", async ({ page, serve, game }) => {
  await fillGameDatabase(game.url, WORKLOAD);
  const app = await viewGame(page, serve, game);
  const expected = await game.query(`
    select id::text, left(user_id::text, 8) as player, (bay_trust - det_trust)::float8 as difference
    from bayesian_shadow_log
    where chapter = 2 and abs(bay_trust - det_trust) < 5
    order by "timestamp" desc, bayesian_shadow_log.id desc`);
  expect(expected.length).toBeGreaterThan(100);

  await page.goto(
    `${app.url}/messages?from=${new Date().getFullYear() - 1}-01-01&chapter=2&metric=trust&show=within&points=5`,
  );
  const players = page.locator("tbody td:nth-child(2)");
  await expect(players).toHaveText(expected.slice(0, 50).map(({ player }) => player));
  await page.getByRole("link", { name: "Older" }).click();
  await expect(players).toHaveText(expected.slice(50, 100).map(({ player }) => player));

  const rows = await downloadRows(panel(page, "Newest first"));
  expect(rows.map((row) => [row["Log id"], Number(row.Difference)])).toEqual(
    expected.map(({ id, difference }) => [id, difference]),
  );
});
