import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { failureCode } from "@/db/connection/explain-failure";
import { onlyRow, type Run, type Tx } from "@/db/database";
import { isUserError, UserError } from "@/lib/errors";

const CATCH_UP_MS = 1_000;
const CATCH_UP_POLL_MS = 10;
/** After a failure the standby is left alone this long, so that not every read waits for it. */
const REST_MS = 15_000;
const PAST_TIME_LIMIT = "57014";

export type OnBypass = (problem: string) => void;

function committedPosition(tx: Tx): Promise<{ position: string }> {
  return onlyRow(tx, sql`select pg_current_wal_flush_lsn()::text as position`);
}

async function awaitReplay(tx: Tx, position: string): Promise<void> {
  const deadline = performance.now() + CATCH_UP_MS;
  do {
    const { isStandby, replayed } = await onlyRow<{ isStandby: boolean; replayed: boolean }>(
      tx,
      sql`select pg_is_in_recovery() as "isStandby", pg_last_wal_replay_lsn() >= ${position}::pg_lsn as replayed`,
    );
    if (!isStandby) throw new UserError("DATABASE_REPLICA_URL does not name a streaming standby.", 503);
    if (replayed) return;
    await sleep(CATCH_UP_POLL_MS);
  } while (performance.now() < deadline);
  throw new UserError("The standby is behind the primary.", 503);
}

/** A query that is too slow for the standby is the last thing to put on the game's primary. */
function isStandbysFault(error: unknown): error is UserError {
  return isUserError(error) && error.status === 503 && failureCode(error) !== PAST_TIME_LIMIT;
}

/**
 * Reads on the standby once it holds all that the primary had committed, and else on the primary. So nobody
 * sees older data than their own change, whichever instance made it.
 */
export function preferStandby(standby: Run, primary: Run, onBypass?: OnBypass): Run {
  let restsUntil = 0;

  function rest({ message }: Error): void {
    restsUntil = performance.now() + REST_MS;
    onBypass?.(message.replaceAll("DATABASE_URL", "DATABASE_REPLICA_URL"));
  }

  async function isUpToDate(): Promise<boolean> {
    if (performance.now() < restsUntil) return false;
    const { position } = await primary("find the primary's position", committedPosition);
    try {
      // In a transaction of its own, or the read's snapshot would be older than the replay.
      await standby("wait for the standby", (tx) => awaitReplay(tx, position));
      return true;
    } catch (error) {
      rest(error as Error);
      return false;
    }
  }

  return async (name, work, options) => {
    if (!(await isUpToDate())) return primary(name, work, options);
    try {
      return await standby(name, work, options);
    } catch (error) {
      if (!isStandbysFault(error)) throw error;
      rest(error);
      // Work that was cut short may not be fit to run twice, so the next try is the caller's.
      const message = "The standby broke off this read. Try again, and the primary will answer.";
      throw new UserError(message, 503, { cause: error });
    }
  };
}
