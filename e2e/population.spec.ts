import type { Page } from "@playwright/test";
import { fillGameDatabase } from "@/testing/game-database";
import { insertStates } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { choose, countIn, expectAccessible, panel, viewGame } from "./support/dashboard";
import { expect, test } from "./support/test";

/** Each link to the list of players, with the count that the page shows for it. */
function countedLinks(page: Page) {
  return page.locator('main a[href^="/players?"]').evaluateAll((links) =>
    links.flatMap((link) => {
      const stat = link.closest("[data-stat='Average composite']")?.lastElementChild?.textContent;
      const bar = link.closest("ul[aria-label] > li")?.lastElementChild?.textContent;
      const shown = stat ?? bar ?? (link.closest("td")?.title || link.textContent);
      return { href: link.getAttribute("href") ?? "", shown };
    }),
  );
}

test("every bar, cell and count opens as many players as it shows", async ({ page, game, serve }) => {
  await fillGameDatabase(game.url, { players: 400, rows: 8_000, seed: 0.5 });
  // The window rolls on while the test runs, so nobody may be near its start.
  await game.query(
    "delete from bayesian_states where updated_at between now() - interval '29 days' and now() - interval '27 days'",
  );
  await insertStates(game, [stateRow(1, { meta: null, engagement: { dirichlet: [1, 1, 1, 1] } })]);
  const app = await viewGame(page, serve, game);

  await page.goto(`${app.url}/population?active=28d&cohort=unassigned&tab=scores`);
  const histogram = panel(page, "Trust");
  await choose(histogram, "View as table");
  await expect(histogram.getByRole("table")).toBeVisible();

  const links = await countedLinks(page);
  for (const [tab, title] of [
    ["Habits and surprises", "Vices"],
    ["Moods and engagement", "Engagement"],
  ]) {
    await page.getByRole("link", { name: tab }).click();
    await expect(page.getByRole("heading", { name: title, exact: true })).toBeVisible();
    links.push(...(await countedLinks(page)));
  }
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ href }) => href.includes("bin=")).length).toBeGreaterThan(5);
  for (const { href, shown } of links) {
    const response = await page.request.get(`${app.url}/api/v1/reports${href}`);
    expect((await response.json()).total, href).toBe(countIn(shown));
  }

  const cell = page.getByRole("table", { name: "Mood against engagement" }).getByRole("link").first();
  const count = await cell.innerText();
  await cell.click();
  await expect(page.getByTestId("answer")).toContainText(new RegExp(`^${count} players? match`));
  await expect(page.getByRole("list", { name: "Filters in force" })).toContainText("Cohort is unassigned");
  await expect(page.getByLabel("Meaning of chapter and cohort")).toHaveValue("present");
});

test("the demo has a history, and compares it with the previous period", async ({ page, demo }) => {
  await page.goto(`${demo.url}/population?tab=trends`);
  await expect(page.getByRole("img", { name: "Mood over time" }).locator("svg").first()).toBeVisible();
  await page.getByLabel("Compare with previous period").click();
  const comparison = page.getByRole("region", { name: "Compared with the previous period" });
  await expect(comparison.locator("[data-stat=Players]")).toContainText(/from [1-9]\d\d/);
  await expectAccessible(page);

  await page.goto(`${demo.url}/population?active=soon`);
  await expect(page.getByText("active must be one of 24h, 7d")).toBeVisible();
});
