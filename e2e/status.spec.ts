import { expectAccessible, panel } from "./support/dashboard";
import { expect, test } from "./support/test";

test("the overview and the status say where the demo stands, on one printed page", async ({ page, demo }) => {
  await page.goto(demo.url);
  await expect(page.getByTestId("answer")).toHaveText(
    /^Not ready: \d of 6 checks fails? at gate 1 .* rolling out/,
  );
  await expect(page.getByRole("list", { name: "Phases" }).locator("[aria-current]")).toContainText(
    "1. Shadow",
  );
  await expect(panel(page, "Risks")).toContainText("over the safety limit");

  await page.getByRole("link", { name: "Share the status" }).click();
  await expect(panel(page, "What changed this week")).toContainText(
    "The average gap between the scorers was",
  );
  await expectAccessible(page);
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect(page.getByRole("dialog")).toContainText("(simulated data)");

  for (const path of ["/audit", "/glossary"]) {
    await page.goto(demo.url + path);
    await expectAccessible(page);
  }
});

test("replacing the demo leaves nothing simulated behind", async ({ page, ownDemo }) => {
  await page.goto(`${ownDemo.url}/import`);
  await page.getByRole("button", { name: "Replace the demo with my data" }).click();
  await page.getByRole("button", { name: "Delete the demo" }).click();
  await expect(page.getByText("Simulated data")).toBeHidden({ timeout: 60_000 });

  const report = async (name: string) =>
    (await page.request.get(`${ownDemo.url}/api/v1/reports/${name}`)).json();
  expect(await report("status")).toMatchObject({
    rollouts: [],
    risks: [],
    changes: [],
    next: { href: "/import" },
  });
  expect(await report("population?range=90d")).toMatchObject({ states: 0 });
  expect(await report("players?range=90d")).toMatchObject({ total: 0 });
  expect((await report("audit")).entries).toMatchObject([{ action: "data.leave_demo" }]);
});
