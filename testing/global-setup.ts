import pg from "pg";
import { ensureCommand } from "../scripts/launcher/builds.js";
import { postgresBinaries, startPostgres } from "./postgres-server";

/** Roles belong to the whole server, so test files would race to create them. */
async function createSupabaseRoles(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  for (const role of ["anon", "authenticated", "service_role"]) {
    await client.query(
      `do $$ begin create role ${role} nologin; exception when duplicate_object then null; end $$`,
    );
  }
  await client.end();
}

export default async function setUp() {
  await ensureCommand();
  const server = !process.env.TEST_DATABASE_URL && postgresBinaries() ? await startPostgres() : undefined;
  if (server) process.env.TEST_DATABASE_URL = server.url;

  if (process.env.TEST_DATABASE_URL) await createSupabaseRoles(process.env.TEST_DATABASE_URL);
  else {
    const missing = "no PostgreSQL binaries were found and TEST_DATABASE_URL is not set";
    if (process.env.CI) throw new Error(`The tests need a real server, but ${missing}.`);
    console.warn(`\nSKIPPED: every test that needs a real PostgreSQL server, because ${missing}.\n`);
  }
  return () => server?.stop();
}
