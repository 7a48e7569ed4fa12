import { readCoverage } from "@/db/population/coverage";
import { activePlayers } from "@/db/population/present";
import { readLoggedCases } from "@/db/tuning/peaks";
import { findMiscalibration } from "@/lib/findings/confidence";
import { describeFinding } from "@/lib/findings/describe";
import { CUBE_ALONE, explainDivergence } from "@/lib/findings/explain-divergence";
import type { Coverage, Finding } from "@/lib/findings/finding";
import { gateFailures } from "@/lib/findings/gate-failures";
import type { Limits } from "@/lib/gates/limits";
import { shadowCriteria } from "@/lib/gates/shadow-measurement";
import type { LatencySummary } from "@/lib/latency/report";
import type { Filters } from "@/lib/view";
import { type Agreement, readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import { scopeOf } from "@/server/summaries/scope";

export type Investigation = {
  agreement: Agreement;
  latency: LatencySummary;
  coverage: Coverage;
  /** Those that cost little: what fails gate 1, then the chapters, bands and cohorts at fault. `allFindings` has the rest. */
  findings: Finding[];
  /** Null while part of the log is missing, when nothing may be said of a gate. */
  limits: Limits | null;
};

async function build(sources: Sources, filters: Filters): Promise<Investigation> {
  const [{ context, copy, status }, seen] = [sources, scopeOf(sources, filters).present];
  const { period, view } = seen;
  const [agreement, latency, coverage, limits] = await Promise.all([
    readAgreement(copy, seen, filters.metric),
    readLatency(copy, seen),
    activePlayers(copy, context.now(), undefined, view).then((players) => readCoverage(copy, players)),
    status.backfill ? null : currentLimits(context),
  ]);
  const { cube, summary } = agreement;
  const found = [...explainDivergence(cube, CUBE_ALONE), ...findMiscalibration(coverage)];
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
    findings: [...failures, ...found.map((each) => describeFinding(each, filters, status))],
  };
}

/** What the overview and the agreement page share: the figures, and what stands out in them at once. */
export function investigate(context: Context, filters: Filters): Promise<Investigation> {
  return cached(context, ["investigation", filters], (sources) => build(sources, filters));
}
