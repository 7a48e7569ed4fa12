import { prematureUnder } from "@/db/agreement/players";
import { readCube } from "@/db/agreement/read-cube";
import { ask } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { readCoverage } from "@/db/population/coverage";
import { activePlayers } from "@/db/population/present";
import { findMiscalibration } from "@/lib/findings/confidence";
import { fitRaise, judgeCorrection, type Trial } from "@/lib/findings/correction";
import { describeFinding } from "@/lib/findings/describe";
import { explainDivergence } from "@/lib/findings/explain-divergence";
import { type Coverage, type Finding, placeConditions, type SegmentFinding } from "@/lib/findings/finding";
import { findDivergenceShifts, findLatencyShifts } from "@/lib/findings/shifts";
import type { Metric } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { shadowFiguresOf } from "@/lib/gates/shadow-criteria";
import type { LatencySummary } from "@/lib/latency/report";
import { during, type View } from "@/lib/query/view";
import type { Filters } from "@/lib/view";
import { type Agreement, readAgreement } from "@/server/agreement/read-agreement";
import type { Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import type { PeriodView } from "@/server/summaries/scope";

/** Gives each finding of bias what a constant correction there would do. */
async function tryCorrections(
  copy: Copy,
  view: View,
  trial: Omit<Trial, "differences">,
  biases: SegmentFinding[],
): Promise<void> {
  const fitted = biases.flatMap((finding) => {
    const raise = fitRaise(trial.cube, finding.place);
    return raise ? { finding, raise } : [];
  });
  if (fitted.length === 0) return;
  const raises = fitted.map(({ raise }) => raise);
  const by = [
    ...new Set(raises.flatMap(({ place }) => placeConditions(place).map(({ dimension }) => dimension))),
  ];
  const binsOf = async (metric: Metric): Promise<Trial["differences"]> => {
    const key = `${metric}_fineDifference` as const;
    const rows = await ask(copy, { view, by: [...by, "half", key], aggregates: ["messages"] });
    return rows.flatMap((row) =>
      row[key] === null ? [] : { ...row, metric, bin: row[key], pairs: row.messages },
    );
  };
  const metrics = new Set<Metric>(["composite", ...raises.map(({ place }) => place.metric)]);
  const [premature, ...bins] = await Promise.all([
    prematureUnder(copy, view, raises),
    ...[...metrics].map(binsOf),
  ]);
  const differences = bins.flat();
  for (const [index, { finding, raise }] of fitted.entries())
    finding.correction = judgeCorrection({ ...trial, differences }, raise, premature[index] ?? 0);
}

export type Investigation = {
  agreement: Agreement;
  latency: LatencySummary;
  coverage: Coverage;
  /** First what accounts for a share of the error, largest first, then the rest. */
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
  if (limits) {
    const biases = causes.flatMap((cause) => (cause.kind === "bias" ? cause : []));
    await tryCorrections(copy, view, { cube, figures: shadowFiguresOf(summary, latency), limits }, biases);
  }
  const found = [...causes, ...findLatencyShifts(period, latency), ...findMiscalibration(coverage)];
  return {
    agreement,
    latency,
    coverage,
    limits,
    findings: found.map((each) => describeFinding(each, filters, period)),
  };
}
