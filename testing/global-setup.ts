import { ensureCommand } from "../scripts/launcher/builds.js";
import { onConnection } from "./game-database";
import { postgresBinaries, startPostgres } from "./postgres-server";

/** Roles belong to the whole server, so test files would race to create them. */
function createSupabaseRoles(url: string) {
  const statements = ["anon", "authenticated", "service_role"].map(
    (role) => `do $$ begin create role ${role} nologin; exception when duplicate_object then null; end $$`,
  );
  return onConnection(url, ...statements);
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
