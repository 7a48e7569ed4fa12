import { spawnSync } from "node:child_process";
import { ensureBrowser } from "./launcher/browser.js";
import { ensureEverything } from "./launcher/builds.js";

await ensureEverything();
await ensureBrowser();
const runs = ["npx vitest run", "npx playwright test --project app"].map((commandLine) =>
  spawnSync(commandLine, { shell: true, stdio: "inherit" }),
);
process.exitCode = runs.every(({ status }) => status === 0) ? 0 : 1;
