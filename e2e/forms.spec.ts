import type { Page } from "@playwright/test";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { daysBefore, scoredRows } from "@/testing/gate-games";
import { played } from "@/testing/review-rows";
import { runCli } from "@/testing/run-cli";
import { openDialog } from "./support/dashboard";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

/** The server carries the next action out, and its answer never arrives. */
async function loseNextAnswer(page: Page, expectedErrors: RegExp[]) {
  expectedErrors.push(/ERR_FAILED/);
  let lost = false;
  await page.route("**/*", async (route) => {
    if (lost || route.request().method() !== "POST") return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}

test("a note survives a stray click, Escape, a reload and a lost answer", async ({
  page,
  game,
  serve,
  expectedErrors,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await page.goto(`${app.url}/notes`);
  const dialog = await openDialog(page, "Add a note");
  const text = dialog.getByRole("textbox", { name: "Note" });
  await text.fill("Retuned tust");
  await page.mouse.click(5, 5);
  await expect(text).toHaveValue("Retuned tust");
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  await page.reload();
  await openDialog(page, "Add a note");
  await expect(text).toHaveValue("Retuned tust");

  await loseNextAnswer(page, expectedErrors);
  await dialog.getByRole("button", { name: "Save note" }).click();
  await expect(dialog).toContainText("did not confirm");
  await text.fill("Retuned trust");
  await dialog.getByRole("button", { name: "Save note" }).click();
  await expect(dialog).toHaveCount(0);
  expect(
    await game.query("select note_id::int, text from shadowboard.note_revisions order by revision"),
  ).toEqual([
    { note_id: 1, text: "Retuned tust" },
    { note_id: 1, text: "Retuned trust" },
  ]);

  await openDialog(page, "Add a note");
  await expect(text).toHaveValue("");
  await page.mouse.click(5, 5);
  await expect(dialog).toHaveCount(0);
});

test("a corrected rating and a later comment are both stored", async ({
  page,
  game,
  serve,
  expectedErrors,
}) => {
  await insertLog(game, played(1, { composite: [50, 58] }));
  const ratings = () => game.query("select rating, comment from shadowboard.review_ratings order by id");
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await expect
    .poll(() => game.query("select from shadowboard.review_cases"), { timeout: 60_000 })
    .toHaveLength(1);
  await page.getByRole("link", { name: "Reviews" }).click();
  await page.getByRole("link", { name: "Start rating" }).click();
  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill("Too soon");
  await page.goBack();
  await page.goForward();
  await expect(comment).toHaveValue("Too soon");

  await loseNextAnswer(page, expectedErrors);
  const choices = page.getByRole("group", { name: "Which score is right?" }).getByRole("button");
  await choices.first().click();
  await expect(page.getByText("did not confirm")).toBeVisible();
  await choices.last().click();
  await expect(page).toHaveURL(/reviews$/);

  await page.goBack();
  await expect(choices.last()).toHaveAttribute("aria-pressed", "true");
  await comment.fill("Right after all");
  await page.getByRole("link", { name: "Notes" }).click();
  await expect.poll(ratings).toEqual([
    { rating: 1, comment: "Too soon" },
    { rating: 3, comment: "Too soon" },
    { rating: 3, comment: "Right after all" },
  ]);
});

test("a signature is refused over a limit that a second person has changed", async ({
  page,
  browser,
  game,
  serve,
}) => {
  await insertLog(game, scoredRows(daysBefore(Date.now(), 3)));
  await runCli(["sync"], { DATABASE_URL: game.url });
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await page.goto(`${app.url}/gates/1`);
  const dialog = await openDialog(page, "Sign this gate");
  await dialog.getByLabel("Reason").fill("One more week");

  const admin = await browser.newPage();
  await signIn(admin, app, "admin");
  await admin.goto(`${app.url}/settings`);
  const limits = await openDialog(admin, "Revise limits");
  await limits.getByLabel("Composite average gap below").first().fill("9");
  await limits.getByLabel("Reason").fill("Looser");
  await limits.getByRole("button", { name: "Save revision" }).click();
  await expect(limits).toHaveCount(0);
  await admin.close();

  await dialog.getByRole("button", { name: "Sign", exact: true }).click();
  await expect(dialog).toContainText("Composite average gap below: 5 points → 9 points");
  await page.keyboard.press("Escape");
  await expect(page.getByText("Must be below 9 points")).toBeVisible();
  await openDialog(page, "Sign this gate");
  await dialog.getByRole("button", { name: "Sign", exact: true }).click();
  await expect(page.getByRole("article")).toContainText("One more week");
});

test("a reset is refused once the player has moved on, though the page has followed", async ({
  page,
  game,
  serve,
}) => {
  const player = playerId(1);
  await insertStates(game, [{ user_id: player, state_json: { meta: { chapter: "?" } } }]);
  await insertLog(game, [{ user_id: player, chapter: 4 }]);
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "admin");
  await page.goto(`${app.url}/players/${player}`);
  const dialog = await openDialog(page, "Reset state");
  await expect(dialog.getByLabel("Priors of")).toHaveValue("4");
  await dialog.getByLabel("Reason").fill("Damaged");

  await game.query(`update bayesian_states set state_json = '{"meta": {"chapter": 5}}'`);
  await insertLog(game, [{ user_id: player, chapter: 5 }]);
  await expect(page.locator("main")).toContainText("Chapter 5 ·");
  await dialog.getByRole("button", { name: "Reset the state" }).click();
  await expect(dialog).toContainText("changed since version 1");
  await page.keyboard.press("Escape");
  await openDialog(page, "Reset state");
  await expect(dialog.getByLabel("Priors of")).toHaveValue("5");
  await expect(dialog.getByLabel("Reason")).toHaveValue("Damaged");
});
