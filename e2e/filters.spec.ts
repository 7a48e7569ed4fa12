import { countIn, openDialog, panel, pointAt, stat } from "./support/dashboard";
import { expect, test } from "./support/test";

test("filters live in the URL, follow the reader, and come back with Back", async ({ page, demo }) => {
  await page.goto(`${demo.url}/agreement`);
  await expect(page.getByTestId("plot").first()).toBeVisible();
  await page.getByRole("button", { name: "7d" }).click();
  await page.getByLabel("Chapter", { exact: true }).selectOption("3");
  await page.getByLabel("Metric", { exact: true }).selectOption("trust");
  await page.getByLabel("Compare with previous period").check();
  await expect(page).toHaveURL(/range=7d&chapter=3&metric=trust&compare=previous$/);
  await expect(page.getByTestId("answer")).toContainText("apart on trust");
  await expect(panel(page, "Gap over time")).toContainText("Previous period");
  await expect(stat(page, "Messages compared")).toContainText(/from [\d,]+/);

  await page.getByRole("link", { name: "Latency", exact: true }).click();
  await expect(page).toHaveURL(/latency\?range=7d&chapter=3/);
  await expect(panel(page, "By chapter").locator("tbody tr")).toHaveText([/3 Investment/]);

  await page.goBack();
  await expect(page.getByLabel("Metric", { exact: true })).toHaveValue("trust");
  await expect(page.getByTestId("answer")).toContainText("apart on trust");
});

test("dragging on a time chart sets the range to the days under it", async ({ page, demo }) => {
  const day = (back: number) => new Date(Date.now() - back * 86_400_000).toISOString().slice(0, 10);
  await page.goto(`${demo.url}/latency?from=${day(10)}&to=${day(1)}`);
  const chart = panel(page, "Latency over time");
  await pointAt(chart, 0.25);
  await page.mouse.down();
  await pointAt(chart, 0.55);
  await page.mouse.up();
  await expect(page).toHaveURL(`${demo.url}/latency?from=${day(8)}&to=${day(5)}`);
});

test("dragging over a few hours keeps just those hours", async ({ page, demo }) => {
  const day = new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10);
  await page.goto(`${demo.url}/latency?from=${day}&to=${day}`);
  const chart = panel(page, "Latency over time");
  await pointAt(chart, 12.5 / 24);
  await page.mouse.down();
  await pointAt(chart, 15.5 / 24);
  await page.mouse.up();
  await expect(page).toHaveURL(
    ({ searchParams }) =>
      [searchParams.get("from"), searchParams.get("to")].join() === `${day}T12:00Z,${day}T16:00Z`,
  );
});

test("a filter and its opposite add up to everything, and a chip removes it", async ({ page, demo }) => {
  const day = (back: number) => new Date(Date.now() - back * 86_400_000).toISOString().slice(0, 10);
  await page.goto(`${demo.url}/messages?from=${day(9)}&to=${day(2)}`);
  const answer = page.getByTestId("answer");
  const all = await answer.innerText();
  const counts = [];
  for (const [keep, address] of [
    ["is", /weekday=saturday(,|%2C)sunday/],
    ["not", /weekday=not/],
  ] as const) {
    const [before, filter] = [await answer.innerText(), await openDialog(page, "Add filter")];
    await filter.getByLabel("Filter by").selectOption("weekday");
    await filter.getByLabel("Keep what").selectOption(keep);
    for (const name of ["Saturday", "Sunday"]) await filter.getByLabel(name).check();
    await filter.getByRole("button", { name: "Apply" }).click();
    await expect(page).toHaveURL(address);
    await expect(answer).not.toHaveText(before);
    counts.push(countIn(await answer.innerText()));
  }
  expect(counts[0] + counts[1]).toBe(countIn(all));
  await page.getByRole("button", { name: "Remove filter: Weekday is not Saturday or Sunday" }).click();
  await expect(answer).toHaveText(all);
});

test("chosen days replace a preset, and an empty range says where the log is", async ({ page, demo }) => {
  await page.goto(`${demo.url}/?range=7d`);
  await expect(page.getByTestId("plot")).toBeVisible();
  await page.getByRole("button", { name: /UTC$/ }).click();
  await page.getByLabel("From", { exact: true }).fill("2020-03-01");
  await page.getByLabel("To", { exact: true }).fill("2020-03-08");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page).toHaveURL(`${demo.url}/?from=2020-03-01&to=2020-03-08`);
  await expect(page.getByText("The log runs from")).toBeVisible();
});

for (const [address, message] of [
  ["/?range=5y", "range must be one of 24h, 7d, 28d, 90d"],
  ["/agreement?chapter=9", "chapter must be one of 1, 2, 3, 4, 5"],
  ["/latency?from=2026-03-09&to=2026-03-08", "is after to"],
  ["/messages?show=scores&deterministic=x&bayesian=2", "deterministic must be a number"],
]) {
  test(`${address} gets a message and a way out`, async ({ page, demo }) => {
    const response = await page.goto(demo.url + address);
    expect(response?.status()).toBeLessThan(500);
    await expect(page.locator("[data-page-error]")).toContainText(message);
    await page.getByRole("link", { name: "Clear the filters" }).click();
    await expect(page.getByTestId("answer")).toBeVisible();
  });
}
