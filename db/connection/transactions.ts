import { sql } from "drizzle-orm";
import { explainFailure } from "@/db/connection/explain-failure";
import type { Run, Tx } from "@/db/database";

const DEFAULT_TIMEOUT_MS = 15_000;
const SLOW_MS = 2_000;

export type OnSlow = (name: string, milliseconds: number) => void;

/** Lends a connection for as long as `use` runs. */
export type Transact = <Result>(use: (tx: Tx) => Promise<Result>) => Promise<Result>;

export function runner(transact: Transact, access: "read only" | "read write", onSlow: OnSlow): Run {
  return async (name, work, { timeoutMs = DEFAULT_TIMEOUT_MS, snapshot = false } = {}) => {
    const started = performance.now();
    const isolation = snapshot ? "repeatable read" : "read committed";
    try {
      return await transact(async (tx) => {
        await tx.execute(sql.raw(`set transaction isolation level ${isolation}, ${access}`));
        // Local settings, because a transaction pooler drops those of the session.
        await tx.execute(
          sql`select set_config('statement_timeout', ${String(timeoutMs)}, true),
                     set_config('jit', 'off', true), set_config('timezone', 'UTC', true),
                     set_config('datestyle', 'ISO', true)`,
        );
        return work(tx);
      });
    } catch (error) {
      throw explainFailure(error);
    } finally {
      const elapsed = performance.now() - started;
      if (elapsed > SLOW_MS) onSlow(name, Math.round(elapsed));
    }
  };
}
