import type { Page } from "@playwright/test";
import { DAY_MS } from "@/lib/time/units";
import { addPlayers, assign, cohortCounts, playerIds } from "@/testing/rollout-game";
import { openStep } from "./support/open-step";
import { openForm, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

async function confirm(page: Page, label: string, reason: string) {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason", { exact: true }).fill(reason);
  await dialog.getByRole("button", { name: label, exact: true }).click();
}

test("a PM takes a rollout from creation to roll-back", async ({ page, game, serve }) => {
  test.slow();
  await addPlayers(game, playerIds(1, 300));
  const app = await serve({ DATABASE_URL: game.url });
  const enrolled = async () => (await game.query("select from bayesian_ab_assignments")).length;
  await signIn(page, app, "editor");

  await openForm(page, `${app.url}/cohorts/new`);
  await expect(page.getByRole("region", { name: "Planner" })).toContainText("300 players");
  await page.getByLabel("Hypothesis").fill("Skips feel <b>natural</b>");
  await page.getByLabel("Weight 2").fill("40");
  await page.getByRole("button", { name: "Create the draft" }).click();
  await expect(page.getByLabel("Weight 2")).toHaveAccessibleDescription("the weights add up to 90, not 100");
  await page.getByLabel("Weight 2").fill("50");
  await page.getByRole("button", { name: "Create the draft" }).click();
  await expect(page.getByRole("region", { name: "Set-up" })).toContainText("Skips feel <b>natural</b>");

  const dialog = await openStep(page, "Start");
  const promised = Number(/of (\d+) players/.exec(await dialog.getByText("This changes").innerText())?.[1]);
  await confirm(page, "Start", "A first trial");
  await expect(dialog.getByLabel("Why go past the gate?")).toHaveAccessibleDescription(
    /gate 1 has not passed/,
  );
  await dialog.getByLabel("Why go past the gate?").fill("Staff only");
  await dialog.getByRole("button", { name: "Start" }).dblclick();
  await expect(page.getByText(`Started at 10%. ${promised} players changed cohort.`)).toBeVisible();
  expect(await enrolled()).toBe(promised);

  await openStep(page, "Ramp");
  await dialog.getByLabel("Share of eligible players").fill("100");
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(dialog).toContainText(`This changes the cohort of ${300 - promised} players.`);
  await dialog.getByLabel("Why go past the gate?").fill("It needs more players");
  await confirm(page, "Ramp", "No complaints");
  await expect(dialog).toBeHidden();

  await addPlayers(game, playerIds(301, 305));
  await expect.poll(enrolled, { timeout: 60_000 }).toBe(305);

  for (const label of ["Pause", "Resume", "Roll back"]) {
    await openStep(page, label);
    await confirm(page, label, "As agreed");
    await expect(dialog).toBeHidden();
  }
  await expect(page.getByTestId("answer")).toHaveText("Rolled back before the results were settled.");
  expect(await cohortCounts(game)).toEqual({ "2 control": 305 });
  await expect(page.getByRole("list", { name: "History" }).getByRole("listitem")).toHaveCount(6);
  await expect(page.getByText("Results frozen")).toBeVisible({ timeout: 60_000 });
});

test("a second editor is told what changed, and Back and reload show the new counts", async ({
  page,
  context,
  game,
  serve,
}) => {
  test.slow();
  await assign(game, playerIds(1, 10), "control", Date.now() - DAY_MS);
  await assign(game, playerIds(11, 20), "treatment", Date.now() - DAY_MS);
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await page.goto(`${app.url}/cohorts`);
  const sizes = page.getByRole("list", { name: "Players in each cohort now" }).getByRole("listitem");
  await expect(sizes).toHaveText(["control 10", "treatment 10"], { timeout: 30_000 });
  await page.getByRole("link", { name: "Phase 2" }).click();

  const dialog = await openStep(page, "Move players");
  const ids = dialog.getByLabel("Player ids");
  await ids.fill(playerIds(20, 21).join("\n"));
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(ids).toHaveAccessibleDescription("Line 2: the game has no such player.");
  await ids.fill(playerIds(19, 20).join("\n"));
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(dialog).toContainText("2 to control");

  const other = await context.newPage();
  await other.goto(page.url());
  await openStep(other, "Turn on auto roll-back");
  await confirm(other, "Turn on auto roll-back", "For the weekend");
  await expect(other.getByRole("dialog")).toBeHidden();
  await other.close();

  await confirm(page, "Move players", "They asked");
  await expect(dialog.getByRole("alert")).toContainText(
    /Turned automatic roll-back on, by editor@example.com.*For the weekend/,
  );
  await dialog.getByRole("button", { name: "Go on from that change" }).click();
  await dialog.getByRole("button", { name: "Move players" }).click();
  await expect(dialog).toBeHidden();

  await page.goBack();
  await expect(sizes).toHaveText(["control 12", "treatment 8"]);
  await page.reload();
  await expect(sizes).toHaveText(["control 12", "treatment 8"]);

  await signIn(page, app, "viewer");
  await page.goto(`${app.url}/cohorts/2`);
  await expect(page.getByRole("region", { name: "History" })).toContainText("They asked");
  await expect(page.getByRole("button", { name: "Roll back" })).toHaveCount(0);
});

test("rolled-back players wait for a release, and a draft leaves the roll-back in reach", async ({
  page,
  game,
  serve,
}) => {
  test.slow();
  await addPlayers(game, playerIds(1, 100));
  await assign(game, playerIds(1, 40), "control", Date.now() - DAY_MS);
  await assign(game, playerIds(41, 80), "treatment", Date.now() - DAY_MS);
  const app = await serve({ DATABASE_URL: game.url });
  const dialog = page.getByRole("dialog");
  async function create(phase: string) {
    await openForm(page, `${app.url}/cohorts/new`);
    await page.getByLabel("Phase", { exact: true }).fill(phase);
    await expect(page.getByLabel("Arm 2", { exact: true })).toHaveValue(`bayesian_phase${phase}`);
    await page.getByLabel("Share of eligible players").fill("100");
    await page.getByLabel("Hypothesis").fill("Moods lengthen sessions");
    await page.getByRole("button", { name: "Create the draft" }).click();
    await expect(page).toHaveURL(`${app.url}/cohorts/${phase}`);
  }
  async function take(label: string, promise: string) {
    await openStep(page, label);
    if (label === "Conclude") await dialog.getByRole("button", { name: "Preview" }).click();
    await expect(dialog).toContainText(promise);
    await confirm(page, label, "As agreed");
    await expect(dialog).toBeHidden();
  }
  await signIn(page, app, "editor");

  await create("6");
  await take("Start", "Left alone for being in phase 2: 80 eligible players.");
  await page.goto(`${app.url}/cohorts/2`);
  await take("Roll back", "40 to control");
  await page.goto(`${app.url}/cohorts/6`);
  await take("Release rolled-back players", "Phase 6 takes over 80 players from the rolled-back phase 2");
  await expect(page.getByRole("list", { name: "History" })).toContainText("Took players over from phase 2");

  await take("Conclude", "This changes no player's cohort.");
  await create("6");
  await take("Roll back", "to control");
  expect(await cohortCounts(game)).toEqual({ "6 control": 100 });
});
