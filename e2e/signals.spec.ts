import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { findProgram } from "@/testing/find-program";
import { runCli } from "@/testing/run-cli";
import { openForm, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test("the manual's example feeds a gate, and an admin makes and silences a rule on it", async ({
  page,
  game,
  serve,
}) => {
  test.skip(!findProgram("python3"), "needs Python");
  test.slow();
  const app = await serve({ DATABASE_URL: game.url });
  const token = (await runCli(["token", "create", "--role", "signals"], app.environment)).stdout.trim();
  const [, example] = /```python\n(.*?)```/s.exec(readFileSync("docs/signals.md", "utf8"));
  const env = { PATH: process.env.PATH, SHADOWBOARD_URL: app.url, SHADOWBOARD_TOKEN: token };
  expect(example).toContain(`# ${(await promisify(execFile)("python3", ["-c", example], { env })).stdout}`);
  const reading = await fetch(`${app.url}/api/v1/reports/signals`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(reading.status).toBe(403);

  await signIn(page, app, "admin");
  await page.goto(`${app.url}/gates/2`);
  const criterion = page.locator("[data-criterion=keep_chatting]");
  await expect(criterion).toContainText(/Pass.*74.0%.*From the signal/s);
  await criterion.getByRole("link", { name: "keep_chatting" }).click();
  await expect(page.getByTestId("answer")).toContainText("2 values of 2 signals");
  await page.getByRole("link", { name: "Explore from here" }).click();
  await page.getByRole("link", { name: "Alert on this" }).click();
  await expect(page).toHaveURL(/alerts\/new/);
  await openForm(page, `${page.url()}&side=below`);
  await page.getByLabel("Limit", { exact: true }).fill("80");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("answer")).toContainText("It would fire now.");
  await page.getByLabel("Reason").fill("The survey's target");
  await page.getByRole("button", { name: "Save the rule" }).click();
  await expect(page.getByTestId("answer")).toContainText(
    "“Signal keep_chatting below 80% in the last 24 hours”",
  );

  await page.getByRole("button", { name: /^Silence: Signal keep_chatting/ }).click();
  await page.getByLabel("Reason").fill("Known");
  await page.getByRole("button", { name: "Silence", exact: true }).click();
  await expect(page.getByRole("list", { name: "Conditions" })).toContainText(/Silenced until .*“Known”/);
});
