import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";

export type GameDatabase = {
  url: string;
  /** Runs SQL as a superuser. */
  query: (text: string, values?: unknown[]) => Promise<pg.QueryResultRow[]>;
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

/** A new database on the server, holding the game's tables as the dashboard finds them, unless it is to be `bare`. */
export async function createGameDatabase(serverUrl: string, { bare = false } = {}): Promise<GameDatabase> {
  const name = `game_${randomUUID().replaceAll("-", "")}`;
  await onConnection(serverUrl, `create database ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  if (!bare) await onConnection(url, fixture("host.sql"));
  const pool = new pg.Pool({ connectionString: url, max: 4 }).on("error", () => {});
  return {
    url,
    query: async (text, values) => (await pool.query(text, values)).rows,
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
