import { choose, countIn, download, downloadRows, openDialog, panel } from "./support/dashboard";
import { expect, test } from "./support/test";

test("a question is asked, opened, explained and saved", async ({ page, ownDemo }) => {
  const answer = page.getByTestId("answer");
  await page.goto(`${ownDemo.url}/latency?range=90d`);
  await choose(panel(page, "By chapter"), "Explore from here");
  await expect(page).toHaveURL(/explore\?measure=p99&by=chapter&range=90d/);

  await page.getByLabel("Measure").selectOption("mae");
  await page.getByLabel("Split by").selectOption("vice");
  await expect(answer).toContainText("by top vice");
  await page.getByLabel("Split by").selectOption("experience");
  await expect(answer).toContainText(/differs by experience: it is higher for 1–10/);
  expect((await download(panel(page, "Average gap by experience"), "PNG")).name).toMatch(/\.png$/);
  expect((await downloadRows(panel(page, "The figures")))[0]).toMatchObject({
    experience: "1-10",
    differs: "higher",
  });

  await page.getByRole("link", { name: "Try every dimension" }).click();
  await expect(panel(page, "What explains this?")).toContainText("Average gap varies most with");

  const dialog = await openDialog(page, "Save view");
  await dialog.getByLabel("Name").fill("Cold <start>");
  await dialog.getByRole("button", { name: "Save", exact: true }).click();
  await dialog.getByRole("link", { name: "saved views" }).click();
  await page.getByRole("link", { name: "Cold <start>" }).click();

  const players = panel(page, "The figures")
    .getByRole("row", { name: /Above 200/ })
    .getByRole("link")
    .first();
  const counted = countIn(await players.textContent());
  await players.click();
  await expect(answer).toContainText("match these filters");
  // The game plays on meanwhile.
  expect(Math.abs(countIn(await answer.textContent()) - counted)).toBeLessThan(3);
});

test("the demo answers the starting questions", async ({ page, demo }) => {
  for (const [question, answer] of [
    ["Do anxious players diverge more?", /higher for Anxious/],
    ["Is latency worse at night?", /higher for 0[1-3]:00/],
    ["Is latency worse for long histories?", /higher for Above 200/],
    ["Which engagement patterns churn?", /higher for Withdrawn/],
    ["Do the scorers agree less for some vices?", /no clear difference/],
  ] as const) {
    await page.goto(`${demo.url}/explore`);
    await page.getByRole("link", { name: question }).click();
    await expect(page.getByTestId("answer")).toContainText(answer);
  }
});

test("a filter that is still loading survives a click on a column's header", async ({ page, demo }) => {
  await page.goto(`${demo.url}/players`);
  await page
    .getByRole("button", { name: /^Options for/ })
    .first()
    .waitFor();
  await page.route(/chapter=3/, (route) => setTimeout(() => route.continue().catch(() => {}), 1_000));
  await page.getByLabel("Chapter", { exact: true }).selectOption("3");
  await page.getByRole("link", { name: "Messages compared", exact: true }).click();
  await expect(page.getByRole("columnheader", { name: "Messages compared" })).toHaveAttribute(
    "aria-sort",
    "descending",
  );
  await expect(page).toHaveURL(/chapter=3/);
});
