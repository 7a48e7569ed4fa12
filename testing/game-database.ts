import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";

const ADMINISTRATOR = "game_admin";
/** Before version 3.2.3. */
const CRASHES_SUPAUTILS = /\bgrant\s+\S+\s+to\s+(current_user|current_role|session_user)\b/i;

export type GameDatabase = {
  /** Connects as the administrator, who is no superuser, like Supabase's `postgres`. */
  url: string;
  /** Runs SQL as the administrator. */
  query: (text: string, values?: unknown[]) => Promise<pg.QueryResultRow[]>;
  /** For what only the database's provider can do. */
  superuserUrl: string;
  drop: () => Promise<void>;
};

export type Workload = { players: number; rows: number; seed: number };

export function fixture(name: string): string {
  return readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");
}

export async function onConnection(url: string, ...statements: string[]): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}

/** Once for a server, because test files would race to create them. The administrator shares the superuser's password. */
export function createRoles(serverUrl: string): Promise<void> {
  const password = pg.escapeLiteral(decodeURIComponent(new URL(serverUrl).password));
  return onConnection(serverUrl, fixture("roles.sql"), `alter role ${ADMINISTRATOR} password ${password}`);
}

/**
 * A new database, holding Supabase's parts and the game's tables unless it is to be `bare`.
 * `serverUrl` names a superuser.
 */
export async function createGameDatabase(
  serverUrl: string,
  { bare = false, name = `game_${randomUUID().replaceAll("-", "")}` } = {},
): Promise<GameDatabase> {
  await onConnection(serverUrl, `create database ${name} owner ${ADMINISTRATOR}`);
  const superuserUrl = Object.assign(new URL(serverUrl), { pathname: name }).href;
  const url = Object.assign(new URL(superuserUrl), { username: ADMINISTRATOR }).href;
  if (!bare) {
    await onConnection(superuserUrl, fixture("supabase.sql"));
    await onConnection(url, fixture("host.sql"));
  }
  const pool = new pg.Pool({ connectionString: url, max: 4 }).on("error", () => {});
  return {
    url,
    superuserUrl,
    query: async (text, values) => {
      if (CRASHES_SUPAUTILS.test(text)) throw new Error(`This would crash a Supabase server: ${text}`);
      return (await pool.query(text, values)).rows;
    },
    drop: async () => {
      await pool.end();
      await onConnection(serverUrl, `drop database ${name} with (force)`);
    },
  };
}

/** Fills the game's tables with 90 days of synthetic load. */
export async function fillGameDatabase(url: string, workload: Workload): Promise<void> {
  const script = fixture("fill.sql")
    .replace("\\g /dev/null", ";")
    .replace("vacuum analyze;", "")
    .replace(/(?<!:):(players|rows|seed)\b/g, (_, name: keyof Workload) => String(workload[name]));
  await onConnection(url, script, "vacuum analyze");
}
