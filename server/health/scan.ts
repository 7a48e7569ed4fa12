import type { Tx } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { compositeMismatches, divergenceMatches, logCoverage, repeatedMessages } from "@/db/health/scan-log";
import { storeScan } from "@/db/health/stored-scan";
import { countOverdue } from "@/db/retention/overdue";
import type { Scan } from "@/lib/health/scan";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { slicesDifferingFromLog } from "@/server/summaries/find-changes";
import { readStatus } from "@/server/summaries/status";

/** The game prunes daily and archives weekly, so nothing is overdue until its job has had a turn. */
const PRUNING_GRACE_MS = DAY_MS + HOUR_MS;
const ARCHIVING_GRACE_MS = 7 * DAY_MS + HOUR_MS;

/** Reads the game's tables in full, one query at a time, and changes nothing. */
export async function scanTables(context: Context, { summarised }: { summarised: boolean }): Promise<Scan> {
  const [at, started] = [context.now(), performance.now()];
  const run = <Result>(query: (tx: Tx) => Promise<Result>): Promise<Result> =>
    context.db.scan("health scan", query, LONG_WORK);
  return {
    at,
    repeats: await run(repeatedMessages),
    composites: await run(compositeMismatches),
    divergences: await run(divergenceMatches),
    coverage: await run(logCoverage),
    overdue: await run((tx) => countOverdue(tx, at - PRUNING_GRACE_MS, at - ARCHIVING_GRACE_MS)),
    differingSlices: summarised ? await slicesDifferingFromLog(context) : null,
    tookMs: performance.now() - started,
  };
}

type Scanner = { running?: Promise<Scan>; failure?: { at: number; message: string } };

export function scannerOf(context: Context): Scanner {
  return shared(context, "health scan", () => ({}));
}

/** Scans and stores the result. Whoever asks meanwhile shares the scan under way. */
export function refreshScan(context: Context): Promise<Scan> {
  const scanner = scannerOf(context);
  async function refresh(): Promise<Scan> {
    try {
      const scan = await scanTables(context, { summarised: (await readStatus(context)).backfill === null });
      await context.db.write("store health scan", (tx) => storeScan(tx, scan));
      scanner.failure = undefined;
      return scan;
    } catch (error) {
      scanner.failure = { at: context.now(), message: (error as Error).message };
      throw error;
    } finally {
      scanner.running = undefined;
    }
  }
  scanner.running ??= refresh();
  return scanner.running;
}

/** Does not wait. The health report shows the scan under way, and then its result or its failure. */
export async function startScan(context: Context): Promise<undefined> {
  refreshScan(context).catch(() => {});
}
