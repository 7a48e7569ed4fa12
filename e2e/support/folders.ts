import { cpSync, existsSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import { doOnce } from "@/scripts/launcher/lock.js";
import { startApp } from "@/testing/start-app";

const inScratch = (name: string) => join(process.env.E2E_SCRATCH as string, name);

/** An empty folder that lasts until the run ends. */
export function scratchFolder(): string {
  return mkdtempSync(inScratch("folder-"));
}

/** A data folder that holds the demo, which is simulated once a run. */
export async function demoFolder(): Promise<string> {
  const original = inScratch("demo");
  await doOnce(
    inScratch("demo.lock"),
    () => existsSync(original),
    async () => {
      const draft = scratchFolder();
      await (await startApp({ SHADOWBOARD_DATA_DIR: draft })).stop();
      renameSync(draft, original);
    },
  );
  const copy = scratchFolder();
  cpSync(original, copy, { recursive: true });
  return copy;
}
