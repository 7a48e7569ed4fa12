import type { Cube } from "@/lib/agreement/cube";
import type { AgreementSummary } from "@/lib/agreement/report";
import { shadowFiguresOf } from "@/lib/agreement/shadow-figures";
import { findMiscalibration } from "@/lib/findings/confidence";
import { tryCorrections } from "@/lib/findings/correction";
import { explainDivergence } from "@/lib/findings/explain-divergence";
import type { Coverage, Discovery } from "@/lib/findings/finding";
import { findLatencyShift } from "@/lib/findings/shifts";
import type { Limits } from "@/lib/gates/limits";
import type { LatencySummary } from "@/lib/latency/report";
import type { Slice } from "@/lib/summaries/slice";
import type { Period } from "@/lib/time/period";

export type Evidence = {
  period: Period;
  agreement: AgreementSummary;
  cube: Cube;
  reached: Uint16Array;
  slices: readonly Slice<"differences">[];
  daily: readonly Slice<"moments">[];
  latency: LatencySummary;
  coverage: Coverage;
  /** Null while part of the log is missing, when nothing may be said of a gate. */
  limits: Limits | null;
};

/** Shifts are looked for among days, not hours. */
export function discoverLatencyShift(period: Period, latency: LatencySummary): Discovery[] {
  const shift = period.unit === "day" ? findLatencyShift(latency.trend) : undefined;
  return shift ? [shift] : [];
}

/** Everything that stands out: first what accounts for a share of the error, largest first, then the rest. */
export function discover({
  period,
  agreement,
  cube,
  reached,
  slices,
  daily,
  latency,
  coverage,
  limits,
}: Evidence): Discovery[] {
  const sources = explainDivergence(cube, {
    trend: period.unit === "day" ? agreement.trend : [],
    slices: daily,
  });
  const biases = sources.flatMap((source) => (source.kind === "bias" ? [source] : []));
  if (limits && biases.length > 0) {
    const trial = { cube, reached, slices, figures: shadowFiguresOf(agreement, latency), limits };
    const corrections = tryCorrections(
      trial,
      biases.map(({ place }) => place),
    );
    for (const [index, bias] of biases.entries()) bias.correction = corrections[index] ?? null;
  }
  return [...sources, ...discoverLatencyShift(period, latency), ...findMiscalibration(coverage)];
}
