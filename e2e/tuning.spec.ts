import { panel } from "./support/dashboard";
import { expect, test } from "./support/test";

test("a finding opens as a scenario, which is edited, saved and compared", async ({ page, ownDemo }) => {
  await page.goto(ownDemo.url);
  const findings = panel(page, "Where the disagreement comes from").getByRole("listitem");
  await expect(findings.first()).toContainText("Gate 1 fails on");
  await findings
    .filter({ hasText: /Trust runs .* chapter 3/ })
    .getByRole("link", { name: "Try a fix" })
    .click();
  await expect(page.getByTestId("answer")).toContainText("This scenario takes the average gap");

  await page.getByRole("textbox", { name: "Chapter 3" }).fill("two");
  await page.getByRole("button", { name: "Rescore" }).click();
  await expect(page.getByText("must be a number from -50 to 50")).toBeVisible();
  await page.getByRole("textbox", { name: "Chapter 3" }).fill("2");
  await page.getByRole("button", { name: "Rescore" }).click();
  await expect(panel(page, "For the engineers")).toContainText("threshold by 2 points in chapter 3");

  await page.getByRole("button", { name: "Save scenario" }).click();
  await page.getByLabel("Name").fill("Trust <b>fix</b>");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("link", { name: "Compare Trust <b>fix</b>" }).click();
  await expect(panel(page, "Scenarios side by side")).toContainText("Trust <b>fix</b>");

  await page.getByRole("button", { name: "Fit", exact: true }).click();
  await expect(panel(page, "Fit")).toContainText("On held-out players, the fitted scenario");
  await page.getByRole("link", { name: "Use this scenario" }).click();
  await expect(page.getByRole("textbox", { name: "Chapter 3" })).toHaveValue("");
});
