import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, succeeds } from "./run.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome"];
const CHROME_ELSEWHERE = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** Playwright's own Chromium, or else the system's. */
export async function findBrowser() {
  const { chromium } = await import("@playwright/test");
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [chromium.executablePath(), ...onPath, ...CHROME_ELSEWHERE].find((path) => existsSync(path));
}

export async function ensureBrowser() {
  if (await findBrowser()) return;
  console.error("Installing a browser for the tests…");
  const mayUseApt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  if (succeeds(`npx playwright install ${mayUseApt ? "--with-deps" : ""} --no-shell chromium`)) return;
  if (mayUseApt && succeeds("apt-get update && apt-get install -y --no-install-recommends chromium")) return;
  fail("No browser was found, and none could be installed. Install Chromium or Chrome, and try again.");
}
