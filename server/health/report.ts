import { setTimeout as sleep } from "node:timers/promises";
import { hasOurTables } from "@/db/health/rights";
import { loadScan } from "@/db/health/stored-scan";
import { checkVanished } from "@/lib/erasure/vanishing";
import { type HealthReport, healthAnswer, rankChecks } from "@/lib/health/report";
import { isStale, type Scan } from "@/lib/health/scan";
import { checkSummaries } from "@/lib/health/summaries-check";
import { MINUTE_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { readVanished } from "@/server/erasure/follow-deletions";
import { catalogResults, scanResults, summaryResults } from "@/server/health/results";
import { refreshScan, scannerOf, scanTables } from "@/server/health/scan";
import { holdsImports } from "@/server/import/permission";
import { readStatus } from "@/server/summaries/status";

const RETRY_MS = 10 * MINUTE_MS;
/** Enough for the scan of a small log to finish. */
const API_PATIENCE_MS = 5_000;

/**
 * How the checks that read the whole log are had. `page` takes the stored scan, and leaves renewing it to the
 * caller. `api` renews a stale one and waits a little. `renew` scans now, and `readOnly` does so but stores nothing.
 */
type ScanMode = "page" | "api" | "renew" | "readOnly";

async function scanFor(
  context: Context,
  mode: ScanMode,
  summarised: boolean,
): Promise<{ scan?: Scan; due?: boolean }> {
  if (mode === "readOnly") return { scan: await scanTables(context, { summarised }) };
  if (mode === "renew") return { scan: await refreshScan(context) };
  const scan = await context.db.read("load health scan", loadScan);
  const { failure } = scannerOf(context);
  const resting = failure && context.now() - failure.at < RETRY_MS;
  const due = summarised && !resting && (!scan || isStale(scan, context.now()));
  if (!due || mode === "page") return { scan, due };
  const renewed = refreshScan(context).catch(() => scan);
  return { scan: await Promise.race([renewed, sleep(API_PATIENCE_MS, scan, { ref: false })]) };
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
  const { scan, due = false } = readable ? await scanFor(context, mode, summarised) : {};
  if (scan) Object.assign(results, scanResults(scan, await holdsImports(context)));
  if (status) results.summaries = checkSummaries(status, scan?.differingSlices ?? null, context.now());
  if (status) results.vanished = checkVanished(await readVanished(context), context.now());

  const { running, failure } = scannerOf(context);
  const reasons = [
    !readable && "Needs the game's tables to be readable.",
    !summarised && "Waits for the summaries, which a running server or `shadowboard sync` builds.",
    failure && `The scan of the log failed: ${failure.message}`,
  ];
  const checks = rankChecks(results, reasons.find(Boolean) || "The log is being scanned.");
  return {
    answer: healthAnswer(checks),
    level: checks[0]?.level ?? "ok",
    scannedAt: scan ? new Date(scan.at).toISOString() : null,
    scanning: due || running !== undefined,
    simulated: status?.simulated ?? false,
    checks,
  };
}
