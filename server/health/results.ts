import type { Tx } from "@/db/database";
import { datasetOrigin } from "@/db/dataset";
import { gameTableProblems } from "@/db/game/check-tables";
import { apiGrants } from "@/db/health/exposure";
import { writeStanding } from "@/db/health/rights";
import { newestMessageAt } from "@/db/health/scan-log";
import { missingIndexes, narrowColumns } from "@/db/health/structure";
import { checkExcluded } from "@/lib/health/excluded-check";
import { checkExposure } from "@/lib/health/exposure-check";
import { checkFreshness, checkGaps } from "@/lib/health/log-checks";
import type { CheckId, Result } from "@/lib/health/report";
import { checkProblems, checkWriting } from "@/lib/health/rights-checks";
import type { Scan } from "@/lib/health/scan";
import {
  checkComposites,
  checkCoverage,
  checkDivergences,
  checkRepeats,
  checkRetention,
} from "@/lib/health/scan-checks";
import { checkStates } from "@/lib/health/state-checks";
import { checkIndexes, checkOverflow } from "@/lib/health/structure-checks";
import { playerTotals } from "@/lib/summaries/player-totals";
import type { Status } from "@/lib/summaries/status";
import { dayOf, isWithin, resolvePeriod } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";

type Results = Partial<Record<CheckId, Result>>;

/** Reads only the catalogs, so it works for a role that can read nothing else. */
export async function catalogResults(tx: Tx): Promise<{ results: Results; readable: boolean }> {
  const problems = await gameTableProblems(tx);
  const hidden = problems.filter(({ id }) => id === "hidden-rows");
  const access = problems.filter(({ id }) => id !== "hidden-rows");
  const results: Results = {
    reading: checkProblems(access, "The game's three tables are whole and readable."),
    exposure: checkExposure(await apiGrants(tx)),
  };
  if (access.length === 0 || hidden.length > 0) {
    results.rowSecurity = checkProblems(hidden, "No policy hides rows from Shadowboard.");
  }
  if (access.length === 0) {
    results.writing = checkWriting(await writeStanding(tx));
    results.indexes = checkIndexes(await missingIndexes(tx));
    results.overflow = checkOverflow(await narrowColumns(tx));
  }
  return { results, readable: !problems.some(({ blocking }) => blocking) };
}

export function scanResults(scan: Scan, imported: boolean): Results {
  return {
    repeats: checkRepeats(scan.repeats),
    composites: checkComposites(scan.composites),
    divergences: checkDivergences(scan.divergences),
    coverage: checkCoverage(scan.coverage),
    retention: checkRetention(scan.overdue, imported),
  };
}

/** Counts are given only once the summaries hold the whole log. `filters` narrow the gaps and excluded values. */
export async function summaryResults(context: Context, status: Status, filters: Filters): Promise<Results> {
  const clock = clockOf(context);
  const { alertSilenceMinutes, alertStateKb } = await currentLimits(context);
  const freshness = await context.db.read("newest message", async (tx) => {
    const isLive = context.db.kind === "server" || (await datasetOrigin(tx)) === "demo";
    return checkFreshness(
      await newestMessageAt(tx, clock.now),
      clock.now,
      alertSilenceMinutes * MINUTE_MS,
      !isLive,
    );
  });
  if (status.backfill) return { freshness };

  const slices = await readSlices(context, ALL_TIME, ["hours", "latencyExclusions"]);
  const { range, from, to, chapter, cohort } = filters;
  const period = range || from || to ? resolvePeriod(filters, clock) : undefined;
  const chosen = slices.filter((slice) => !period || isWithin(slice, period));
  const [first, last] = [slices[0], slices.at(-1)].map(
    (slice) => slice && dayOf(slice.start, clock.timeZone),
  );
  const { messages } = playerTotals(await readMerged(context, ALL_TIME, ["players"]), {}, "composite");
  return {
    freshness,
    gaps: checkGaps(chosen, clock),
    excluded: checkExcluded(chosen, period ? filters : { from: first, to: last, chapter, cohort }),
    ...checkStates(await readStates(context), messages, alertStateKb),
  };
}
