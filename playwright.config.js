import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/launcher/browser.js";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "app", testIgnore: "install.spec.ts" },
    // Minutes of installing from the registry, so `.ci/run` runs it and `npm test` does not.
    { name: "install", testMatch: "install.spec.ts", timeout: 1_200_000 },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: await findBrowser() },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
