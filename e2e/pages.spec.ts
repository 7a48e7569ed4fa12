import { download, downloadRows, expectAccessible, panel, stat } from "./support/dashboard";
import { expect, test } from "./support/test";

const SCRIPT_BUDGET = 350_000;

const LOOKS = [
  { viewport: { width: 1440, height: 900 }, colorScheme: "light" },
  { viewport: { width: 390, height: 844 }, colorScheme: "dark" },
] as const;

for (const look of LOOKS) {
  test.describe(`at ${look.viewport.width} px, ${look.colorScheme}`, () => {
    test.use(look);

    for (const path of [
      "/",
      "/agreement?compare=previous",
      "/latency",
      "/explore?measure=mae&by=mood",
      "/journeys",
      "/signals",
      "/tuning?aim=gap",
      "/messages",
    ]) {
      test(`${path} is accessible, steady, light and marked as simulated`, async ({ page, demo }) => {
        await page.goto(demo.url + path);
        await expect(page.getByTestId("answer")).toContainText(/\d/);
        await expect(page.getByText("Simulated data")).toBeVisible();
        await expect(page.getByRole("button", { name: /^Options for/ }).first()).toBeVisible();

        const measured = await page.evaluate(() => {
          const shifts = new PerformanceObserver(() => {});
          shifts.observe({ type: "layout-shift", buffered: true });
          const scripts = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
          return {
            shift: shifts.takeRecords().reduce((sum, { value }) => sum + value, 0),
            script: scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
            overflow: document.documentElement.scrollWidth - innerWidth,
          };
        });
        expect(measured.overflow).toBe(0);
        expect(measured.shift).toBeLessThan(0.01);
        expect(measured.script).toBeGreaterThan(0);
        expect(measured.script).toBeLessThan(SCRIPT_BUDGET);
        await expectAccessible(page);
      });
    }
  });
}

test("the overview names what was planted in the demo", async ({ page, demo }) => {
  await page.goto(demo.url);
  const findings = panel(page, "Where the disagreement comes from");
  await expect(findings).toContainText(/Trust runs [\d.]+ points low in chapter 3/);
  await findings.getByRole("link", { name: /^Latency rose/ }).click();
  await expect(page.getByTestId("answer")).toContainText("over the shadow budget");
});

test("a definition is one click away", async ({ page, demo }) => {
  await page.goto(`${demo.url}/agreement`);
  const definition = stat(page, "Correlation").getByText("rise and fall together");
  await expect(definition).toBeHidden();
  await page.getByRole("button", { name: "About Correlation" }).click();
  await expect(definition).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(definition).toBeHidden();
});

test("a chart downloads as an image, named as simulated", async ({ page, demo }) => {
  await page.goto(`${demo.url}/latency`);
  const chart = panel(page, "Latency over time");
  const { name, bytes } = await download(chart, "PNG");
  expect(name).toBe("simulated-data-latency-over-time.png");
  expect(bytes.toString("latin1", 1, 4)).toBe("PNG");
  expect(bytes.readUInt32BE(16)).toBe(2 * (await chart.boundingBox())!.width);
});

test("each row of a simulated CSV says so, from the browser and from the server", async ({ page, demo }) => {
  for (const [path, title] of [
    ["/latency", "By chapter"],
    ["/messages?range=24h", "Newest first"],
  ] as const) {
    await page.goto(demo.url + path);
    const rows = await downloadRows(panel(page, title));
    expect(new Set(rows.map(({ Data }) => Data))).toEqual(new Set(["simulated"]));
  }
});

test("the keyboard skips the navigation, and the chosen theme lasts", async ({ page, demo }) => {
  await page.goto(`${demo.url}/latency`);
  await expect(page.getByTestId("plot").first()).toBeVisible();
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "24h" })).toBeFocused();

  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 15, 18)");
});
