import { daysAgo, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { expectAccessible, openDialog } from "./support/dashboard";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test("the overview leads to a divergent player's worst message in one click", async ({ page, demo }) => {
  await page.goto(demo.url);
  await expect(page.getByText("Still reading the log")).toBeHidden({ timeout: 120_000 });
  await page
    .getByRole("region", { name: /divergent players/i })
    .getByRole("table")
    .getByRole("link")
    .first()
    .click();
  const worst = page.getByRole("region", { name: "Worst message" });
  await expect(worst).toBeVisible();
  const gap = await worst
    .getByRole("row", { name: /Composite/ })
    .getByRole("cell")
    .last()
    .innerText();

  await page.getByLabel("Order").selectOption("Widest gap first");
  await expect(
    page.getByRole("table", { name: "Messages" }).locator("tbody tr").first().getByRole("cell").nth(6),
  ).toHaveText(gap);
});

test("the list filters, sorts, pages and downloads, and the shortcut finds a player", async ({
  page,
  demo,
}) => {
  await page.goto(`${demo.url}/players`);
  const filter = await openDialog(page, "Add filter");
  await filter.getByLabel("Anxious").check();
  await filter.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByTestId("answer")).toContainText("players match");
  await page.getByRole("link", { name: "Tension", exact: true }).click();
  await expect(page).toHaveURL(/sort=tension/);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText(/^26–50 of/)).toBeVisible();
  await expectAccessible(page);

  const csv = await (await page.request.get(`${demo.url}/api/v1/players/csv?state=damaged`)).text();
  const id = csv.split("\n")[1]?.split(",")[0] ?? "";
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: "Player id" }).fill(id.slice(4, 18).toUpperCase());
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(id);
  await page.getByRole("link", { name: "State", exact: true }).click();
  await expect(page.getByText("Left out as damaged").first()).toBeVisible();
  await expectAccessible(page);
});

test("a player's log pages, zooms and picks out a message, and odd players get a page", async ({
  page,
  game,
  serve,
  expectedErrors,
}) => {
  const rows = Array.from({ length: 600 }, (_, index) => ({
    id: index + 1,
    user_id: playerId(1),
    timestamp: daysAgo(7 - index / 100),
    total_messages: index + 1,
    det_composite: 40,
    bay_composite: 40 + (index % 9),
  }));
  await insertLog(game, rows);
  await insertStates(game, [
    stateRow(2, { emotional: { current_state: "<b>smug</b>" }, skip: { alpha: 1e-300, beta: 1e9 } }),
    { ...stateRow(3), state_json: "text", updated_at: "infinity" },
  ]);
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "viewer");

  await page.goto(`${app.url}/players/${playerId(1)}?message=100`);
  await expect(page.getByText("holds no Bayesian state")).toBeVisible();
  const log = page.getByRole("region", { name: "Message log" });
  await expect(
    log
      .getByRole("row", { name: /Picked/ })
      .getByRole("cell")
      .nth(1),
  ).toHaveText("100");
  await log.getByRole("button", { name: "First" }).click();
  await expect(log.locator("tbody tr").first().getByRole("cell").nth(1)).toHaveText("600");

  const chart = page.getByRole("img", { name: "Composite by both scorers" });
  await expect(page.getByText("600 messages thinned")).toBeVisible();
  await chart.dragTo(chart, { sourcePosition: { x: 200, y: 100 }, targetPosition: { x: 400, y: 100 } });
  await expect(page).toHaveURL(/since=\d+/);
  await expect(page.getByText("messages thinned")).toBeHidden();

  await page.goto(`${app.url}/players/${playerId(2)}`);
  await expect(page.getByTestId("answer")).toContainText("no logged message");
  await expect(page.getByRole("region", { name: "Mood" })).toContainText("<b>smug</b>");
  await page.goto(`${app.url}/players/${playerId(3)}`);
  await expect(page.getByText("state_json is a string")).toBeVisible();

  expectedErrors.push(/404/);
  for (const id of [playerId(9), "nobody"])
    expect((await page.goto(`${app.url}/players/${id}`))?.status()).toBe(404);
});
