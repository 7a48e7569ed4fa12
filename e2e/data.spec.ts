import { text } from "node:stream/consumers";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { scratchFolder } from "./support/folders";
import { openForm, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

const PLAYER = playerId(0xabc);

const csvFile = (name: string, ...lines: string[]) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(`\uFEFF${lines.join("\r\n")}`),
});

test("a designer uploads a spreadsheet, settles its dates, and gets the dashboard", async ({
  page,
  serve,
}) => {
  const app = await serve({ SHADOWBOARD_DATA_DIR: scratchFolder() }, ["--no-demo"]);
  await openForm(page, `${app.url}/import`);
  // Past the 10 MB at which Next can cut a body short.
  const remark = "x".repeat(1_000_000);
  const rows = Array.from(
    { length: 12 },
    (_, minute) => `${PLAYER};03/04/2026 10:${10 + minute};50,5;53;${remark}`,
  );
  await page
    .getByLabel("Choose a file")
    .setInputFiles(csvFile("log.csv", "User ID;Timestamp;det_trust;bay_trust;Remark", ...rows));

  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line 2, column timestamp");
  await page.getByLabel("Date order").selectOption("dmy");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(
    "Extra columns, not imported: Remark",
  );
  await expect(page.getByText("Nothing has been imported.")).toBeVisible();

  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByRole("table", { name: "Import receipts" })).toContainText("log.csv", {
    timeout: 30_000,
  });
  const report = await (await page.request.get(`${app.url}/api/v1/reports/agreement`)).json();
  expect(report).toMatchObject({
    period: { to: "2026-04-03" },
    metrics: { trust: { pairs: 12, bias: 2.5 } },
  });

  await expect(page.getByTestId("freshness")).toContainText("Imported files · last message");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Shadow log as JSON", exact: true }).click();
  expect(JSON.parse(await text(await (await download).createReadStream()))).toHaveLength(12);
});

test("the demo takes no upload, and its damaged states lead to their players", async ({ page, demo }) => {
  await page.goto(`${demo.url}/import`);
  await expect(page.getByRole("button", { name: "Replace the demo with my data" })).toBeVisible();
  await page.goto(`${demo.url}/health`);
  // It appears once the demo has been summarised.
  await page
    .getByRole("region", { name: "Damaged states" })
    .getByRole("link")
    .first()
    .click({ timeout: 90_000 });
  await expect(page).toHaveURL(/\/players\/[0-9a-f-]{36}$/);
});

test("an admin resets a state, restores it, and forgets the player", async ({ page, game, serve }) => {
  await insertStates(game, [
    { user_id: PLAYER, state_json: { skip: { alpha: 9, beta: 1 }, meta: { chapter: 2 } } },
  ]);
  await insertLog(game, [{ user_id: PLAYER }]);
  const skips = () => game.query("select state_json -> 'skip' as skip from bayesian_states");
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "admin");
  await page.goto(`${app.url}/players/${PLAYER}`);

  async function confirm(trigger: string, button: string) {
    await page.getByRole("button", { name: trigger }).click();
    await page.getByRole("dialog").getByLabel("Reason").fill("Asked by support");
    await page.getByRole("button", { name: button }).click();
  }

  await confirm("Reset state", "Reset the state");
  await expect.poll(skips).toEqual([{ skip: { alpha: 2.5, beta: 7.5 } }]);
  await confirm("Restore version 1", "Restore the state");
  await expect.poll(skips).toEqual([{ skip: { alpha: 9, beta: 1 } }]);

  await confirm("Forget player", "Forget the player");
  await expect(page.getByText("first 8 characters")).toBeVisible();
  await page.getByLabel("to confirm").fill(PLAYER.slice(0, 8));
  await page.getByRole("button", { name: "Forget the player" }).click();
  await expect(page).toHaveURL(`${app.url}/players`);
  expect(await skips()).toEqual([]);
});
