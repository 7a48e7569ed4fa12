import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { type OnSlow, runner, type Transact } from "@/db/connection/transactions";
import type { Database, Tx } from "@/db/database";

/** Few enough that the dashboard cannot starve the game of connections. */
const POOL_SIZE = 6;
const CONNECT_TIMEOUT_MS = 10_000;

function openPool(url: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    application_name: "shadowboard",
  });
  // A dropped connection fails its next query, which reports it. Unheard, the event would end the process.
  const ignore = (): void => {};
  pool.on("error", ignore);
  pool.on("connect", (client) => client.on("error", ignore));
  return pool;
}

/** Drizzle's own transaction keeps the connection when BEGIN fails, and hides the cause when ROLLBACK does. */
function transactOn(pool: pg.Pool): Transact {
  return async (setUp, use) => {
    const client = await pool.connect();
    let broken = false;
    try {
      await client.query(`begin; ${setUp}`);
      const result = await use(drizzle(client, { casing: "snake_case" }) as unknown as Tx);
      await client.query("commit");
      return result;
    } catch (error) {
      await client.query("rollback").catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      client.release(broken);
    }
  };
}

export function connectToServer(url: string, replicaUrl: string | undefined, onSlow: OnSlow): Database {
  const primary = openPool(url);
  const standby = replicaUrl ? openPool(replicaUrl) : undefined;
  return {
    kind: "server",
    read: runner(transactOn(primary), "read only", onSlow),
    write: runner(transactOn(primary), "read write", onSlow),
    scan: runner(transactOn(standby ?? primary), "read only", onSlow),
    close: async (): Promise<void> => {
      await Promise.all([primary.end(), standby?.end()]);
    },
  };
}
