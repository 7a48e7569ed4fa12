import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEverything } from "@/scripts/launcher/builds.js";
import setUpDatabase from "@/testing/global-setup";

export default async function setUp() {
  await ensureEverything();
  const stopDatabase = await setUpDatabase();
  const scratch = mkdtempSync(join(tmpdir(), "shadowboard-e2e-"));
  process.env.E2E_SCRATCH = scratch;
  return () => {
    stopDatabase();
    rmSync(scratch, { recursive: true, force: true });
  };
}
