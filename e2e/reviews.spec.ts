import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { played } from "@/testing/review-rows";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

/** Waits for the job that queues and retires cases. */
async function countsReach(page, app, counts) {
  const read = async () =>
    (await (await page.request.get(`${app.url}/api/v1/reports/reviews`)).json()).counts;
  await expect.poll(read, { timeout: 60_000 }).toMatchObject(counts);
}

test("a designer rates cases by keyboard, and a lead overrules one", async ({ page, game, serve }) => {
  const premature = played(1, { composite: [50, 58] });
  await insertLog(game, premature);
  for (let player = 2; player <= 7; player++)
    await insertLog(game, played(player, { chapter: 3, trust: [60, 60 - player] }));
  await insertStates(game, [
    { user_id: playerId(1), state_json: { metrics: { trust: { alpha: 6, beta: 4 } } } },
  ]);
  const app = await serve({ DATABASE_URL: game.url });
  const answer = page.getByTestId("answer");
  const heading = page.getByRole("heading", { level: 1 });
  const pressAndMoveOn = async (key) => {
    const before = await heading.innerText();
    await page.keyboard.press(key);
    await expect(heading).not.toHaveText(before);
  };

  await signIn(page, app, "editor");
  await countsReach(page, app, { unrated: 7 });
  await page.getByRole("link", { name: "Reviews" }).click();
  await expect(answer).toHaveText("7 cases wait for a first rating.");
  await page.getByRole("link", { name: "Start rating" }).press("Enter");
  await expect(answer).toHaveText("Only the Bayesian composite reached chapter 1's boss threshold of 55.");
  const thresholdCase = page.url();

  await test.step("digits in a comment are text, and a slip can be put right", async () => {
    await page.keyboard.press("c");
    await page.keyboard.type("<b>1 boss</b> too soon");
    await page.keyboard.press("Enter");
    await pressAndMoveOn("1");
    await expect(answer).toHaveText(/^Bayesian trust runs \d\.0 points below the deterministic in chapter 3/);
    await pressAndMoveOn("b");
    await expect(page.getByText("Score 1.75, from 1 rating.")).toBeVisible();
    await expect(page.getByRole("cell", { name: "<b>1 boss</b> too soon" })).toBeVisible();
    await pressAndMoveOn("3");
  });

  await test.step("a skipped case comes back last", async () => {
    const skipped = page.url();
    await pressAndMoveOn("n");
    for (let count = 0; count < 5; count++) await pressAndMoveOn("3");
    await expect(page).toHaveURL(skipped);
    await pressAndMoveOn("3");
    await expect(answer).toContainText("Reviewers favour the Bayesian scorer in the random sample (7 to 0)");
    await page
      .getByRole("list", { name: "Preference: Extremes" })
      .getByRole("link", { name: "Trust" })
      .click();
    await expect(page.getByRole("table", { name: "Cases" }).locator("tbody tr")).toHaveCount(6);
  });

  await test.step("a lead sees other ratings only after giving one, which then stands", async () => {
    await signIn(page, app, "admin");
    await page.getByRole("link", { name: "Reviews" }).click();
    await page.getByRole("link", { name: "Start rating" }).click();
    await expect(page.getByText("kept out of sight")).toBeVisible();
    await pressAndMoveOn("1");
    await page.goto(thresholdCase);
    await expect(page.getByText("Score 1.00, set by a lead.")).toBeVisible();
  });

  await test.step("a viewer reads, cannot rate, and sees a corrected case retired", async () => {
    await signIn(page, app, "viewer");
    await page.goto(thresholdCase);
    await expect(page.getByRole("table", { name: "Ratings" }).locator("tbody tr")).toHaveCount(3);
    await expect(page.getByRole("region", { name: "Your rating" })).toHaveCount(0);
    await insertLog(game, [{ ...premature[5], det_composite: 56 }]);
    await countsReach(page, app, { rated: 6, retired: 1 });
    await page.reload();
    await expect(page.getByText("This case no longer counts")).toBeVisible();
    const csv = await (await page.request.get(`${app.url}/api/v1/reviews.csv?show=retired`)).text();
    expect(csv).toContain(`true,${playerId(1)},1,Composite,8,8,12,2,1,`);
  });
});
