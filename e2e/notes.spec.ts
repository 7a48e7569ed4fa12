import { DAY_MS } from "@/lib/time/units";
import { fillGameDatabase } from "@/testing/game-database";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test("a note is written, compared, marked on charts, revised and found", async ({ page, game, serve }) => {
  const at = `${new Date(Date.now() - 10 * DAY_MS).toISOString().slice(0, 10)}T12:00`;
  await fillGameDatabase(game.url, { players: 300, rows: 20_000, seed: 0.2 });
  await game.query(
    "update bayesian_shadow_log set bay_trust = greatest(0, bay_trust - 10) where timestamp < $1",
    [`${at}Z`],
  );
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");

  await page.getByRole("link", { name: "Notes" }).click();
  await page.getByRole("button", { name: "Add a note" }).click();
  await page.getByLabel("When it happened").fill(at);
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByText("write something first")).toBeVisible();
  await page.getByRole("textbox", { name: "Note" }).fill("=Retuned the <i>trust</i> weights");
  await page.keyboard.press("Control+Enter");

  await page.getByRole("link", { name: "Before and after" }).click();
  await expect(page.getByTestId("answer")).toContainText("trust average gap improved", { timeout: 60_000 });
  await expect(page.getByRole("row", { name: /Trust bias/ })).toContainText("Better");
  await expect(page.getByRole("row", { name: /Passion bias/ })).toContainText("Could be chance");

  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill("=Retuned the trust prior");
  await page.getByRole("button", { name: "Save revision" }).click();
  await expect(page.getByRole("list", { name: "Revisions" }).getByRole("listitem")).toContainText([
    "trust prior",
    "<i>trust</i> weights",
  ]);

  await page.getByRole("link", { name: "Agreement" }).click();
  await expect(page.locator("[data-marker=note]").first()).toBeAttached();

  await signIn(page, app, "viewer");
  await page.getByRole("link", { name: "Notes" }).click();
  await expect(page.getByTestId("answer")).toHaveText("The team has written 1 note.");
  await expect(page.getByRole("button", { name: "Add a note" })).toHaveCount(0);
  for (const [words, answer] of [
    ["weights", "No note matches."],
    ["PRIOR trust", "1 note matches."],
  ]) {
    await page.getByRole("searchbox", { name: "Search notes" }).fill(words);
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("answer")).toHaveText(answer);
  }
  expect(await (await page.request.get(`${app.url}/api/v1/notes.csv`)).text()).toContain(
    ",2,'=Retuned the trust prior",
  );
});
