import { explainFailure } from "@/db/connection/explain-failure";
import type { Run, Tx } from "@/db/database";

const DEFAULT_TIMEOUT_MS = 15_000;
/** Work counts as slow once it has taken this share of its time limit. */
const SLOW_SHARE = 1 / 8;

export type OnSlow = (name: string, milliseconds: number) => void;

/** Opens a transaction, runs the statements of `setUp` in it, and lends it for as long as `use` runs. */
export type Transact = <Result>(
  setUp: string,
  use: (tx: Tx) => Promise<Result>,
  timeoutMs: number,
) => Promise<Result>;

export function runner(transact: Transact, access: "read only" | "read write", onSlow?: OnSlow): Run {
  return async (name, work, { timeoutMs = DEFAULT_TIMEOUT_MS, snapshot = false } = {}) => {
    const started = performance.now();
    const isolation = snapshot ? "repeatable read" : "read committed";
    // Local settings, because a transaction pooler drops those of the session.
    const setUp = `set transaction isolation level ${isolation}, ${access};
      set local statement_timeout = ${Math.round(timeoutMs)}; set local jit = off;
      set local timezone = 'UTC'; set local datestyle = 'ISO'; set local extra_float_digits = 1`;
    try {
      return await transact(setUp, work, timeoutMs);
    } catch (error) {
      throw explainFailure(error);
    } finally {
      const elapsed = performance.now() - started;
      if (elapsed > SLOW_SHARE * timeoutMs) onSlow?.(name, Math.round(elapsed));
    }
  };
}
