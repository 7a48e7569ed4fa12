import { panel } from "./support/dashboard";
import { expect, test } from "./support/test";

test("an incident is left out and shown again, and releases are named and compared", async ({
  page,
  ownDemo,
}) => {
  await page.goto(ownDemo.url);
  const findings = panel(page, "Where the disagreement comes from").getByRole("listitem");
  await expect(findings.filter({ hasText: /misreads \d+ players/ })).toBeVisible();
  await findings.filter({ hasText: "Latency rose" }).getByRole("link", { name: "Leave it out" }).click();
  await page.getByRole("button", { name: "Exclude", exact: true }).click();
  await expect(page.getByText("say why")).toBeVisible();
  await page.getByLabel("Reason").fill("Slow <b>disk</b>");
  await page.getByRole("button", { name: "Exclude", exact: true }).click();
  await expect(page.getByTestId("answer")).toContainText("1 exclusion leaves");

  await page.goto(`${ownDemo.url}/latency`);
  await expect(page.getByTestId("exclusions")).toContainText("Slow <b>disk</b>");
  await expect(page.getByTestId("answer")).not.toContainText("over the shadow budget");
  await page.getByRole("button", { name: "Show it again" }).click();
  await expect(page.getByTestId("answer")).toContainText("over the shadow budget");

  await page.goto(`${ownDemo.url}/releases`);
  await expect(page.getByTestId("answer")).toContainText(/From initial to v2, passion .*improved/);
  await page.getByRole("button", { name: "Name a release" }).click();
  await page.getByLabel("Name", { exact: true }).fill("v3");
  await page.getByLabel("Went live").fill(new Date(Date.now() - 5 * 86_400_000).toJSON().slice(0, 16));
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByTestId("answer")).toContainText(/from v2 to v3/i);

  await page.goto(`${ownDemo.url}/agreement`);
  await page.getByRole("button", { name: /UTC$/ }).click();
  await page.getByRole("button", { name: "Since v2" }).click();
  await expect(page.getByRole("button", { name: /^Since v2: / })).toBeVisible();
  await expect(page.locator("[data-marker=release]").getByText("v3").first()).toBeVisible();
});
