import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { insertLog } from "@/testing/game-rows";
import { CONTROL, daysBefore, playPhase, scoredRows } from "@/testing/gate-games";
import { runCli } from "@/testing/run-cli";
import { expectAccessible, openDialog } from "./support/dashboard";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

async function sync({ url }: { url: string }) {
  expect((await runCli(["sync"], { DATABASE_URL: url })).code).toBe(0);
}

async function sign(page: Page, reason: string) {
  const dialog = await openDialog(page, "Sign this gate");
  await dialog.getByLabel("Reason").fill(reason);
  await dialog.getByRole("button", { name: "Sign", exact: true }).click();
  await expect(page).toHaveURL(/gates\/records/);
}

test("a PM signs a gate, and the record outlives the log", async ({ page, game, serve }) => {
  test.slow();
  await insertLog(game, scoredRows(daysBefore(Date.now(), 28)));
  await sync(game);
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "editor");
  await page.goto(`${app.url}/gates`);
  await expect(page.getByTestId("answer")).toHaveText(
    "Gate 1 is undecided: it needs 1 answer from a person.",
  );
  await page.getByRole("link", { name: "Review gate 1" }).click();
  await expect(page).toHaveURL(/gates\/1/);

  const entry = await openDialog(page, /^Record: An engineer/);
  await entry.getByLabel("Note").fill("It explained <b>two</b> bugs");
  await entry.getByRole("button", { name: "Save" }).click();
  await expect(entry.getByText("choose yes or no")).toBeVisible();
  await entry.getByLabel("Answer").selectOption("Yes");
  await entry.getByRole("button", { name: "Save" }).click();
  await expect(page.getByTestId("answer")).toContainText("Gate 1 passes");

  await sign(page, "Four clean weeks");
  await expect(page.getByTestId("answer")).toHaveText(
    "editor@example.com decided to go on when gate 1 passed.",
  );
  const record = page.getByRole("article");
  await expect(record.getByText("Limit 15")).toBeVisible();
  await expect(record).toContainText("It explained <b>two</b> bugs");
  const asSigned = await record.innerText();
  const file = await page.request.get(page.url().replace("/gates/records/", "/api/v1/decisions/"));
  expect(asSigned).toContain(
    createHash("sha256")
      .update(await file.body())
      .digest("hex"),
  );

  await game.query("update bayesian_shadow_log set bay_composite = 99 where id = 1");
  await sync(game);
  await page.reload();
  await expect(page.getByText(/^Scores or chapters were changed on/)).toBeVisible();

  await game.query("delete from bayesian_shadow_log");
  await sync(game);
  await page.reload();
  await expect(page.getByText(/28 days .* have since been pruned/)).toBeVisible();
  await expect(page.getByText("Outdated")).toHaveCount(0);
  await expect.poll(() => record.innerText()).toBe(asSigned);

  await signIn(page, app, "viewer");
  await page.goto(`${app.url}/gates/1`);
  await expect(page.getByRole("link", { name: "Signed: Go on" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Sign this|Change:)/ })).toHaveCount(0);
});

test("a record prints on two pages at most, and a revised limit outdates it", async ({
  page,
  game,
  serve,
}) => {
  test.slow();
  await playPhase(game, 4, Date.now(), { control: CONTROL, bayesian_phase4: CONTROL });
  await sync(game);
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "admin");
  await page.goto(`${app.url}/gates/4`);
  await sign(page, "A reason of full length. ".repeat(40));
  await expect(page.getByRole("article").locator(".recharts-wrapper")).toHaveCount(2);
  const pages = (await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g);
  expect([1, 2]).toContain(pages?.length);
  const recordUrl = page.url();

  await page.goto(`${app.url}/settings`);
  const dialog = await openDialog(page, "Revise limits");
  await dialog.getByLabel("Reason").fill("Two points cannot be shown at our size");
  await dialog.getByLabel("Day-7 retention may fall by").fill("many");
  await dialog.getByRole("button", { name: "Save revision" }).click();
  await expect(dialog.getByText("must be a number from 0 to 100")).toBeVisible();
  await dialog.getByLabel("Day-7 retention may fall by").fill("7");
  await dialog.getByRole("button", { name: "Save revision" }).click();
  const change = "Day-7 retention may fall by: 2 points → 7 points";
  await expect(page.getByRole("list", { name: "Revisions" })).toContainText(change);

  await page.goto(recordUrl);
  await expect(page.getByRole("status").filter({ hasText: "Outdated" })).toContainText(change);
  await expect(page.getByRole("article")).toContainText("Must be at least −2 pts");
  for (const url of [recordUrl, `${app.url}/gates`, `${app.url}/gates/1`, `${app.url}/alerts`]) {
    await page.goto(url);
    await expectAccessible(page);
  }
});

test("the API takes a gate's number either way, and refuses others", async ({ request, demo }) => {
  const get = (path: string) => request.get(`${demo.url}${path}`);
  for (const path of ["/api/v1/reports/gate/3", "/api/v1/reports/gate?gate=3"])
    expect(await (await get(path)).json()).toMatchObject({ gate: 3, verdict: "undecided" });
  expect((await get("/api/v1/reports/gate")).status()).toBe(400);
  for (const path of ["/api/v1/reports/gate/5", "/gates/5", "/gates/records/none", "/api/v1/decisions/none"])
    expect((await get(path)).status()).toBe(404);
});
