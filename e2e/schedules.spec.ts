import { addPlayers, playerIds } from "@/testing/rollout-game";
import { openForm, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test("a PM schedules a launch, approves its start, and the server takes it", async ({
  page,
  game,
  serve,
}) => {
  test.slow();
  await addPlayers(game, playerIds(1, 300));
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await openForm(page, `${app.url}/cohorts/new`);
  await page.getByLabel("Hypothesis").fill("Skips feel natural");
  await page.getByRole("button", { name: "Create the draft" }).click();

  const [panel, dialog] = [page.getByRole("region", { name: "Schedule" }), page.getByRole("dialog")];
  const step = (number: number) => dialog.getByRole("group", { name: `Step ${number}` });
  await panel.getByRole("button", { name: "Schedule steps" }).click();
  await step(1).getByLabel("Approval").selectOption("editor");
  await step(2).getByLabel("Share (%)").fill("5");
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(step(2).getByLabel("Share (%)")).toHaveAccessibleDescription(/must be above 10%/);
  await step(2).getByLabel("Share (%)").fill("25");
  await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(dialog.getByRole("region", { name: "Planner" })).toContainText("Players after each step");
  await dialog.getByLabel("Why go past the gate?").fill("Staff only");
  await dialog.getByLabel("Reason", { exact: true }).fill("The launch plan");
  await dialog.getByRole("button", { name: "Save the schedule" }).click();
  await expect(panel).toContainText("would be held as things stand. It needs the approval of an editor.");

  await panel.getByRole("button", { name: "Approve" }).click();
  await dialog.getByLabel("Reason").fill("Support is ready");
  await dialog.getByRole("button", { name: "Approve" }).click();
  await expect(panel).toContainText("The step to 10% comes next");

  // Brings its time forward, in place of waiting a day.
  await game.query(
    `update shadowboard.schedules set pending = jsonb_set(pending, '{0,earliestAt}', '${Date.now()}')`,
  );
  await expect(panel).toContainText("The step to 25% comes next", { timeout: 90_000 });
  await expect(page.getByRole("list", { name: "History" })).toContainText("Started at 10%");
});
