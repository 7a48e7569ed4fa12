import { latencyExclusions, scoreExclusions } from "@/db/agreement/left-out";
import { ask, countMessages } from "@/db/copy/ask";
import type { Tx } from "@/db/database";
import { datasetOrigin } from "@/db/dataset";
import { gameTableProblems } from "@/db/game/check-tables";
import { apiGrants } from "@/db/health/exposure";
import { findOddPlayers } from "@/db/health/odd-players";
import { writeStanding } from "@/db/health/rights";
import { newestMessageAt } from "@/db/health/scan-log";
import { missingIndexes, narrowColumns } from "@/db/health/structure";
import { checkExcluded } from "@/lib/health/excluded-check";
import { checkExposure } from "@/lib/health/exposure-check";
import { checkFreshness, checkGaps, checkStamps } from "@/lib/health/log-checks";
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
import { bytesOf, checkStates } from "@/lib/health/state-checks";
import { checkIndexes, checkOverflow } from "@/lib/health/structure-checks";
import { ALL_TIME, during, EVERY_ROW, viewOf } from "@/lib/query/view";
import type { Status } from "@/lib/summaries/status";
import { type Clock, countedUntil, dayOf, localTime, resolvePeriod } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";
import { type Filters, MAX_RANGE_DAYS } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";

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

/** As much of the log as one range can hold, so that a count and its link agree. */
function widestRange({ oldestAt, newestAt }: Status, { now, timeZone }: Clock): Filters {
  const last = Math.min(now, newestAt === null ? now : Date.parse(newestAt));
  const earliest = localTime(last, timeZone)
    .minus({ days: MAX_RANGE_DAYS - 1 })
    .toMillis();
  const first = Math.min(last, Math.max(earliest, Date.parse(oldestAt ?? "") || 0));
  return { from: dayOf(first, timeZone), to: dayOf(last, timeZone) };
}

async function countedResults(
  { context, copy, status }: Sources,
  asked: Filters,
  limitKb: number,
): Promise<Results> {
  const clock = clockOf(context);
  const widest = widestRange(status, clock);
  const filters = asked.range || asked.from || asked.to ? asked : { ...asked, ...widest };
  const view = viewOf(resolvePeriod(filters, clock), filters, clock.now);
  const before = during(EVERY_ROW, { ...ALL_TIME, end: resolvePeriod(widest, clock).start });
  const [hours, scores, latency, messages, future, ancient, odd] = await Promise.all([
    ask(copy, { view: during(EVERY_ROW, view.span), by: ["hourStart"], aggregates: ["messages"] }),
    scoreExclusions(copy, view),
    latencyExclusions(copy, view),
    countMessages(copy, { view }),
    countMessages(copy, { view: during(EVERY_ROW, { ...ALL_TIME, start: countedUntil(clock.now) }) }),
    ask(copy, { view: before, by: ["day"], aggregates: ["messages"] }),
    findOddPlayers(copy, bytesOf(limitKb)),
  ]);
  return {
    gaps: checkGaps(hours, clock),
    stamps: checkStamps(future, ancient),
    excluded: checkExcluded({ ...scores, latency }, messages, filters),
    ...checkStates(odd, limitKb),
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
  const counted = await cached(context, ["health", filters], (sources) =>
    countedResults(sources, filters, alertStateKb),
  );
  return { freshness, ...counted };
}
