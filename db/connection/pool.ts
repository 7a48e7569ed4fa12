import { createWriteStream } from "node:fs";
import type { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import type { SQL } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import type { Transact } from "@/db/connection/transactions";
import { copyStatement, type Tx } from "@/db/database";
import { isPrivateHost } from "@/lib/access/hosts";

/** Few enough that the dashboard cannot starve the game of connections. */
const POOL_SIZE = 6;
const CONNECT_TIMEOUT_MS = 10_000;
/** How long after a statement's time limit either end takes the other's silence to mean that it is gone. */
const GRACE_MS = 5_000;

type Pool = { transact: Transact; close: () => Promise<void> };

const socketOf = (client: pg.PoolClient): Socket => client.connection.stream as Socket;

function transactionOn(client: pg.PoolClient): Tx {
  const copyOut = (query: SQL, path: string): Promise<void> =>
    pipeline(
      client.query(copyTo(copyStatement(query, "stdout"))),
      createWriteStream(path, { highWaterMark: 2 ** 20 }),
    );
  return Object.assign(drizzle(client, { casing: "snake_case" }), { copyOut }) as unknown as Tx;
}

/** Drizzle's own transaction keeps the connection when BEGIN fails, and hides the cause when ROLLBACK does. */
function transactOn(pool: pg.Pool): Transact {
  return async (setUp, use, timeoutMs) => {
    const client = await pool.connect();
    const silenceMs = Math.round(timeoutMs) + GRACE_MS;
    let broken = false;
    try {
      socketOf(client).setTimeout(Math.min(silenceMs, CONNECT_TIMEOUT_MS));
      // An instance that vanished would otherwise keep its locks, some of them on the game's rows.
      await client.query(`begin; ${setUp}; set local idle_in_transaction_session_timeout = ${silenceMs}`);
      socketOf(client).setTimeout(silenceMs);
      const result = await use(transactionOn(client));
      await client.query("commit");
      return result;
    } catch (error) {
      await client.query("rollback").catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      socketOf(client).setTimeout(0);
      client.release(broken);
    }
  };
}

/** Providers' URLs name no `sslmode`, which pg takes for plain text. What the URL or PGSSLMODE says still wins. */
export class TlsByDefaultClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    const useTls = !process.env.PGSSLMODE && !isPrivateHost(new pg.Client(config).host);
    super({ ...config, ssl: useTls || undefined });
  }
}

export function openPool(url: string): Pool {
  const pool = new pg.Pool({
    Client: TlsByDefaultClient,
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    application_name: "shadowboard",
  });
  // A dropped connection fails its next query, which reports it. Unheard, the event would end the process.
  const ignore = (): void => {};
  pool.on("error", ignore);
  pool.on("connect", (client) => {
    client.on("error", ignore);
    // The server enforces the time limit of a statement, which is no help once it cannot be heard.
    const socket = socketOf(client);
    socket.on("timeout", () => socket.destroy(new Error("no answer in time")));
  });
  return { transact: transactOn(pool), close: () => pool.end() };
}
