import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureCommand } from "../scripts/launcher/builds.js";
import { createRoles } from "./game-database";
import { postgresBinaries, startPostgres } from "./postgres-server";

export default async function setUp() {
  await ensureCommand();
  const server = !process.env.TEST_DATABASE_URL && postgresBinaries() ? await startPostgres() : undefined;
  if (server) process.env.TEST_DATABASE_URL = server.url;
  else if (process.env.TEST_DATABASE_URL) await createRoles(process.env.TEST_DATABASE_URL);
  else {
    const missing = "no PostgreSQL binaries were found and TEST_DATABASE_URL is not set";
    if (process.env.CI) throw new Error(`The tests need a real server, but ${missing}.`);
    console.warn(`\nSKIPPED: every test that needs a real PostgreSQL server, because ${missing}.\n`);
  }
  // Every attached game leaves a copy in the temporary folder.
  const scratch = mkdtempSync(join(tmpdir(), "shadowboard-tests-"));
  chmodSync(scratch, 0o1777);
  process.env.TMPDIR = scratch;
  return () => {
    server?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
