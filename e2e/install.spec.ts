import { execFileSync, spawn } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "@/package.json" with { type: "json" };
import { inCheckout } from "@/scripts/launcher/root.js";
import { fillGameDatabase } from "@/testing/game-database";
import { whenServing } from "@/testing/start-app";
import { scratchFolder } from "./support/folders";
import { createFirstAdmin } from "./support/sign-in";
import { expect, test } from "./support/test";

function run(folder: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

const SOURCES = {
  "a packed tarball": () => {
    const folder = scratchFolder();
    run(inCheckout(), "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL": () => `git+${pathToFileURL(inCheckout())}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command serves the demo and a game`, async ({ page, game }) => {
    const project = scratchFolder();
    writeFileSync(join(project, "package.json"), "{}");
    run(project, "npm", "install", "--prefer-offline", "--allow-git=root", source());
    const command = join(project, "node_modules", ".bin", "shadowboard");
    expect(run(project, command, "--version")).toBe(`${manifest.version}\n`);
    expect(run(project, command, "--help")).toContain("Usage: shadowboard");

    async function whileServing(
      settings: object,
      look: (app: Awaited<ReturnType<typeof whenServing>>) => Promise<void>,
    ) {
      const env = { PATH: process.env.PATH, PORT: "0", ...settings };
      const app = await whenServing(spawn(command, ["start"], { cwd: project, env }));
      try {
        await look(app);
        await expect(page.locator(".recharts-surface").first()).toBeVisible({ timeout: 60_000 });
      } finally {
        await page.goto("about:blank");
        expect(await app.stop()).toBe(0);
      }
    }

    await whileServing({}, async (demo) => {
      await page.goto(`${demo.url}/agreement`);
      await expect(page.getByText("Simulated data").first()).toBeVisible();
    });

    await fillGameDatabase(game.url, { players: 200, rows: 5_000, seed: 0.1 });
    await whileServing({ DATABASE_URL: game.url }, async (attached) => {
      await createFirstAdmin(page, attached);
      await page.goto(`${attached.url}/agreement`);
      await expect(page.getByText("Simulated data")).toHaveCount(0);
    });
  });
}
