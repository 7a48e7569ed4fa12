import { insertLog, playerId } from "@/testing/game-rows";
import { downloadRows, expectAccessible, panel, pointAt, stat, viewGame } from "./support/dashboard";
import { expect, test } from "./support/test";

const message = (day: number, difference: number, latency = 1) => ({
  user_id: playerId(1),
  timestamp: `2026-03-0${day}T12:00Z`,
  chapter: 1,
  det_composite: 20,
  bay_composite: 20 + difference,
  det_trust: 50,
  bayesian_latency_ms: latency,
});

test("an empty log says so on every page", async ({ page, serve, game }) => {
  const app = await viewGame(page, serve, game);
  for (const path of [
    "/",
    "/agreement",
    "/latency",
    "/explore?measure=p99&by=cohort,day",
    "/journeys",
    "/tuning",
    "/messages",
    "/players",
  ]) {
    await page.goto(app.url + path);
    await expect(page.getByText("The shadow log is empty")).toBeVisible();
    await expect(page.getByText("Simulated data")).toBeHidden();
  }
  for (const path of [
    "/signals",
    "/releases",
    "/exclusions",
    "/segments",
    "/outcomes",
    "/status",
    "/audit",
  ]) {
    await page.goto(app.url + path);
    await expect(page.getByTestId("answer"), path).toContainText(/\w/);
    await expect(page.locator("[data-page-error]"), path).toBeHidden();
  }
  await page.goto(`${app.url}/population`);
  await expect(page.getByText("No player has a state")).toBeVisible();
  await expectAccessible(page);
});

test("a missing day is a gap, an empty column says so, and old data moves the range", async ({
  page,
  serve,
  game,
}) => {
  await insertLog(game, [message(1, 60), message(3, 62)]);
  const app = await viewGame(page, serve, game);

  await page.goto(`${app.url}/agreement`);
  await expect(page.getByText("Nothing has been logged since Mar 3, 2026")).toBeVisible();
  await expect(stat(page, "Average gap (MAE)")).toContainText(/61\.0.*needs 30 players, has 1/);
  await expect(panel(page, "Every metric").getByRole("row", { name: /^Trust/ })).toContainText(
    "no message has both scores",
  );

  await page.goto(`${app.url}/agreement?from=2026-03-01&to=2026-03-03`);
  const chart = panel(page, "Gap over time");
  await expect(chart.getByText("Composite limit 5")).toBeVisible();
  const rows = await downloadRows(chart);
  expect(rows[0]).not.toHaveProperty("Data");
  expect(rows.map(({ Time, Composite }) => [Time, Composite])).toEqual([
    ["2026-03-01", "60"],
    ["2026-03-02", ""],
    ["2026-03-03", "62"],
  ]);
  await expect(chart.locator(".recharts-line-curve[d*='L']")).toHaveCount(0);
  await expect(chart.locator("text").filter({ hasText: /^[\d.]+$/ })).toHaveText([
    "0",
    "20",
    "40",
    "60",
    "80",
  ]);
});

test("one outlier among 15,000 messages can be seen and opened", async ({ page, serve, game }) => {
  await insertLog(game, [...Array(15_000).fill(message(1, 0)), message(2, 70, 1000)]);
  const app = await viewGame(page, serve, game);

  await page.goto(`${app.url}/agreement`);
  await expect(panel(page, "Score against score").getByTestId("cells")).toHaveCount(2);
  const histogram = panel(page, "Size of the differences");
  const outlier = (await histogram.getByTestId("bar").last().boundingBox())!;
  expect(Math.min(outlier.width, outlier.height)).toBeGreaterThanOrEqual(2);
  await pointAt(histogram, 0.995);
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator("tbody tr")).toHaveText([/Mar 2, 2026.*70\.00/]);

  await page.goto(`${app.url}/latency`);
  await expect(stat(page, "Very slow (p99)")).toContainText("1.0 ms");
  await expect(stat(page, "Slowest")).toContainText("1,000.0 ms");
});
