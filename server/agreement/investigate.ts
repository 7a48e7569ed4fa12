import { readCube } from "@/db/agreement/read-cube";
import { readCoverage } from "@/db/population/coverage";
import { activePlayers } from "@/db/population/present";
import { readLoggedCases } from "@/db/tuning/peaks";
import { findMiscalibration } from "@/lib/findings/confidence";
import { describeFinding } from "@/lib/findings/describe";
import { explainDivergence } from "@/lib/findings/explain-divergence";
import type { Coverage, Finding } from "@/lib/findings/finding";
import { gateFailures } from "@/lib/findings/gate-failures";
import { findDivergenceShifts, findLatencyShifts } from "@/lib/findings/shifts";
import type { Limits } from "@/lib/gates/limits";
import { shadowCriteria } from "@/lib/gates/shadow-measurement";
import type { LatencySummary } from "@/lib/latency/report";
import { during } from "@/lib/query/view";
import type { Filters } from "@/lib/view";
import { type Agreement, readAgreement } from "@/server/agreement/read-agreement";
import type { Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import type { PeriodView } from "@/server/summaries/scope";

export type Investigation = {
  agreement: Agreement;
  latency: LatencySummary;
  coverage: Coverage;
  /** First what fails gate 1, then what accounts for a share of the error, largest first, then the rest. */
  findings: Finding[];
  /** Null while part of the log is missing, when nothing may be said of a gate. */
  limits: Limits | null;
};

/** What the overview and the agreement page share: the figures, and what stands out in them. */
export async function investigate(
  sources: Sources,
  seen: PeriodView,
  filters: Filters,
): Promise<Investigation> {
  const [{ context, copy, status }, { period, view }] = [sources, seen];
  const [agreement, latency, coverage, limits] = await Promise.all([
    readAgreement(copy, seen, filters.metric),
    readLatency(copy, seen),
    activePlayers(copy, context.now(), undefined, view).then((players) => readCoverage(copy, players)),
    status.backfill ? null : currentLimits(context),
  ]);
  const { cube, summary, cohorts } = agreement;
  const shifts = await Promise.all(
    findDivergenceShifts(period, summary.trend).map(async (shift) => ({
      ...shift,
      cube: await readCube(copy, during(view, shift), { metrics: [shift.metric], cohorts }),
    })),
  );
  const causes = explainDivergence(cube, shifts);
  const found = [...causes, ...findLatencyShifts(period, latency), ...findMiscalibration(coverage)];
  const summaries = { agreement: summary, latency };
  const failed = limits
    ? shadowCriteria(summaries, filters, limits).filter(({ verdict }) => verdict === "fail")
    : [];
  const cases = failed.some(({ id }) => id === "premature") ? await readLoggedCases(copy, view) : undefined;
  const failures = limits ? gateFailures(failed, { ...summaries, limits, filters, period, cases }) : [];
  return {
    agreement,
    latency,
    coverage,
    limits,
    findings: [...failures, ...found.map((each) => describeFinding(each, filters, period))],
  };
}
