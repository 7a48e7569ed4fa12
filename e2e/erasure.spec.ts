import { daysAgo, insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

const A_FEW_JOBS = { timeout: 60_000 };

test("vanished players come back with their notes, and an admin confirms a real deletion", async ({
  page,
  game,
  serve,
}) => {
  test.slow();
  const players = Array.from({ length: 100 }, (_, index) => ({ user_id: playerId(index + 1) }));
  async function load(rows: typeof players) {
    await insertStates(game, rows);
    await insertLog(
      game,
      rows.map((row) => ({ ...row, timestamp: daysAgo(1) })),
    );
    await insertAssignments(
      game,
      rows.map((row) => ({ ...row, cohort: "control", assigned_at: daysAgo(2) })),
    );
  }
  const deleteTenth = () => game.query("delete from auth.users where id <= $1", [playerId(10)]);
  await load(players);
  const app = await serve({ DATABASE_URL: game.url });
  const eventually = (path: string, text: string) =>
    expect(async () => {
      await page.goto(app.url + path);
      await expect(page.getByRole("main")).toContainText(text, { timeout: 1_000 });
    }).toPass(A_FEW_JOBS);
  // A click does nothing until the page has hydrated.
  const openDialog = (name: string) =>
    expect(async () => {
      await page.getByRole("button", { name }).click();
      await expect(page.getByRole("dialog")).toBeVisible({ timeout: 3_000 });
    }).toPass();

  await signIn(page, app, "editor");
  await eventually("/cohorts/2", "100");
  await page.goto(`${app.url}/players/${playerId(1)}`);
  await openDialog("Add a note");
  await page.getByRole("textbox", { name: "Note" }).fill("Jane wrote in");
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await eventually("/notes", "Jane wrote in");

  await deleteTenth();
  await eventually("/health", "10 players have vanished");
  await expect(page.getByRole("button", { name: "Confirm the deletion" })).toHaveCount(0);
  await page.goto(`${app.url}/notes`);
  await expect(page.getByRole("main")).not.toContainText("Jane");
  await load(players.slice(0, 10));
  await eventually("/notes", "Jane wrote in");
  await page.goto(`${app.url}/notes/1`);
  await expect(page.getByRole("button", { name: "Remove text" })).toHaveCount(0);

  await signIn(page, app, "admin");
  await page.goto(`${app.url}/notes/1`);
  await openDialog("Remove text");
  await page.getByLabel("Reason").fill("It names a person");
  await page.getByRole("button", { name: "Remove the text" }).click();
  await expect(page.getByRole("blockquote").first()).toHaveText("[An admin removed this text.]");
  expect(await game.query("select from shadowboard.note_revisions where text ~ 'Jane'")).toEqual([]);

  await deleteTenth();
  await eventually("/health", "10 players have vanished");
  await openDialog("Confirm the deletion");
  await page.getByLabel("Reason").fill("Test accounts");
  await page.getByRole("button", { name: "Confirm and erase" }).click();
  await expect(page.getByRole("main")).toContainText("is erased 7 days after that");
});
