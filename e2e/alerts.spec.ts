import { insertLog } from "@/testing/game-rows";
import { scoredRows } from "@/testing/gate-games";
import { startReceiver } from "@/testing/webhook-receiver";
import { openForm, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

const A_FEW_CHECKS = { timeout: 90_000 };

test("an admin sets a webhook, and an incident reaches it and the pages", async ({ page, game, serve }) => {
  test.slow();
  const receiver = await startReceiver();
  await insertLog(game, scoredRows([Date.now() - 60_000], { players: 300, difference: () => 25 }));
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "admin");
  await openForm(page, `${app.url}/settings`);
  await page.getByLabel("Webhook address").fill(receiver.url);
  await page.getByRole("button", { name: "Save webhook" }).click();
  await page.getByRole("button", { name: "Send a test message" }).click();
  await expect(page.getByText("The receiver took the test message.")).toBeVisible();
  await page.reload();
  expect(await page.content()).not.toContain("secret-path");

  const critical = () =>
    receiver.taken.filter(({ text }) => text.startsWith("Critical: Composite average gap above 10"));
  await expect.poll(critical, A_FEW_CHECKS).toHaveLength(1);
  expect(critical()[0]?.text).toContain(`<${app.url}/agreement?range=24h|`);
  await page.goto(app.url);
  await expect(page.getByRole("region", { name: "Risks" })).toContainText(
    "Composite average gap above 10 points",
  );
  await page.getByRole("link", { name: "Alerts", exact: true }).click();
  await expect(page.getByTestId("answer")).toHaveText(
    "1 alert is firing: “Composite average gap above 10 points”.",
  );
  await expect(page.getByRole("table", { name: "Alert history" })).toContainText("Firing sent.");
  receiver.close();
});
