import { countIn, expectAccessible, openDialog, panel, pointAt } from "./support/dashboard";
import { expect, test } from "./support/test";

test("a journey's counts open their players, who can be saved as a segment and split by", async ({
  page,
  ownDemo,
}) => {
  const answer = page.getByTestId("answer");
  await page.goto(`${ownDemo.url}/journeys?by=pattern&range=90d`);
  await expect(answer).toContainText("Players whose engagement is hyperactive");
  await expect(panel(page, "Mood flow")).toContainText("The commonest change");
  await expectAccessible(page);

  // A range that has ended, since the demo plays on.
  const to = new Date(Date.now() - 3 * 86_400_000).toJSON().slice(0, 10);
  await page.goto(`${ownDemo.url}/journeys?to=${to}`);
  const advanced = panel(page, "Chapter funnel").getByRole("row", { name: /^2 / }).getByRole("link").last();
  const count = countIn(await advanced.textContent());
  await advanced.click();
  await expect(answer).toHaveText(`${count} players match these filters.`);
  await expect(panel(page, "Against everyone")).toContainText("These players");

  const dialog = await openDialog(page, "Save as a segment");
  await dialog.getByLabel("Name").fill("Past chapter 2, early");
  await dialog.getByRole("button", { name: "Save the segment" }).click();
  await dialog.getByRole("link", { name: "See all segments" }).click();
  await expect(page.getByRole("link", { name: String(count), exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${ownDemo.url}/journeys?by=segment`);
  const filter = await openDialog(page, "Add filter");
  await filter.getByLabel("Filter by").selectOption("segment");
  await filter.getByLabel("Past chapter 2, early").check();
  await filter.getByRole("button", { name: "Apply" }).click();
  await expect(
    page.getByRole("button", { name: "Remove filter: Segment is Past chapter 2, early" }),
  ).toBeVisible();
  await expect(panel(page, "Retention by day")).not.toContainText("No segment");

  await page.goto(`${ownDemo.url}/population?tab=trends`);
  const trend = panel(page, "Active players over time");
  await pointAt(trend, 0.5);
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByRole("button", { name: /Active, and as recorded, at/ })).toBeVisible();
});
