import { LRUCache } from "lru-cache";
import { LONG_WORK, type Tx } from "@/db/database";
import { compositeMismatches, logCoverage, repeatedMessages } from "@/db/health/scan-log";
import { loadScan } from "@/db/health/stored-scan";
import { UserError } from "@/lib/errors";
import { type Affected, MOST_AFFECTED, type ScannedList } from "@/lib/health/affected";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";

const SCANS: Record<ScannedList, (tx: Tx, most: number) => Promise<{ examples: Affected[] }>> = {
  repeats: repeatedMessages,
  composites: compositeMismatches,
  coverage: logCoverage,
};

const KEPT = { max: 3, ttl: 10 * MINUTE_MS, ttlAutopurge: true };

/**
 * All that a check counted. It reads the whole log, so later pages share the list until the next health scan,
 * or an erasure, which discards that scan.
 */
export async function affectedBy(
  context: Context,
  name: string,
): Promise<{ check: ScannedList; rows: Affected[] }> {
  if (!Object.hasOwn(SCANS, name)) throw new UserError("No check of this name has a list.", 404);
  const check = name as ScannedList;
  const lists = shared(context, "affected rows", () => new LRUCache<string, Affected[]>(KEPT));
  const scan = await context.db.read("load health scan", loadScan);
  const key = `${check} ${scan?.at}`;
  const rows =
    lists.get(key) ??
    (await context.db.scan("list affected rows", (tx) => SCANS[check](tx, MOST_AFFECTED), LONG_WORK))
      .examples;
  if (scan && !lists.has(key)) lists.set(key, rows);
  return { check, rows };
}
