import { setTimeout as sleep } from "node:timers/promises";
import { hasOurTables } from "@/db/health/rights";
import { loadScan } from "@/db/health/stored-scan";
import { type HealthReport, healthAnswer, rankChecks } from "@/lib/health/report";
import { isStale, type Scan } from "@/lib/health/scan";
import { checkSummaries } from "@/lib/health/summaries-check";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { catalogResults, scanResults, summaryResults } from "@/server/health/results";
import { refreshScan, scannerOf, scanTables } from "@/server/health/scan";
import { readStatus } from "@/server/summaries/status";

const RETRY_MS = 10 * 60_000;
/** Enough for the scan of a small log to finish. */
const PATIENCE_MS = { page: 50, api: 5_000 };

/**
 * How the checks that read the whole log are had. `page` and `api` use the stored scan and renew a stale one in
 * the background, `renew` scans now and stores it, and `readOnly` scans now and stores nothing.
 */
export type ScanMode = keyof typeof PATIENCE_MS | "renew" | "readOnly";

async function scanFor(context: Context, mode: ScanMode, summarised: boolean): Promise<Scan | undefined> {
  if (mode === "readOnly") return scanTables(context, { summarised });
  if (mode === "renew") return refreshScan(context);
  const stored = await context.db.read("load health scan", loadScan);
  const { failure, running } = scannerOf(context);
  const resting = failure && context.now() - failure.at < RETRY_MS;
  if ((stored && !isStale(stored, context.now())) || resting || !summarised) return stored;

  const renewed = refreshScan(context).catch(() => stored);
  const patience = running && mode === "page" ? 0 : PATIENCE_MS[mode];
  return Promise.race([renewed, sleep(patience, stored, { ref: false })]);
}

export async function healthReport(
  context: Context,
  mode: ScanMode,
  filters: Filters = {},
): Promise<HealthReport> {
  const { results, readable, migrated } = await context.db.read("check catalogs", async (tx) => ({
    ...(await catalogResults(tx)),
    migrated: await hasOurTables(tx),
  }));
  const status = migrated ? await readStatus(context) : undefined;
  const summarised = status?.backfill === null;

  if (readable && status) Object.assign(results, await summaryResults(context, status, filters));
  const scan = readable ? await scanFor(context, mode, summarised) : undefined;
  if (scan) Object.assign(results, scanResults(scan));
  if (status) results.summaries = checkSummaries(status, scan?.differingSlices ?? null, context.now());

  const { running, failure } = scannerOf(context);
  const reasons = [
    !readable && "Needs the game's tables to be readable.",
    !summarised && "Needs the summaries, which `shadowboard start` or `shadowboard sync` builds.",
    failure && `The scan of the log failed: ${failure.message}`,
  ];
  const checks = rankChecks(results, reasons.find(Boolean) || "The log is being scanned.");
  return {
    answer: healthAnswer(checks),
    level: checks[0]?.level ?? "ok",
    scannedAt: scan ? new Date(scan.at).toISOString() : null,
    scanning: running !== undefined,
    simulated: status?.simulated ?? false,
    checks,
  };
}
