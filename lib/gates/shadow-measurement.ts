import type { AgreementSummary } from "@/lib/agreement/report";
import type { Limits } from "@/lib/gates/limits";
import { neededToClear } from "@/lib/gates/needed";
import type { Criterion, GateChart, Measurement } from "@/lib/gates/report";
import { judgeShadowFigures, type ShadowFigures, shadowFiguresOf } from "@/lib/gates/shadow-criteria";
import type { LatencySummary } from "@/lib/latency/report";
import type { ReportScope } from "@/lib/report-scope";
import { dayOf } from "@/lib/time/period";
import { type Filters, viewHref } from "@/lib/view";

export type ShadowSummaries = { agreement: AgreementSummary; latency: LatencySummary };

type Look = Pick<Criterion, "label" | "format" | "unit"> & { href: (filters: Filters) => string };

const toAgreement = (filters: Filters): string => viewHref("/agreement", filters);

const LOOKS: Record<keyof ShadowFigures, Look> = {
  pearson: { label: "Composite correlation (r)", format: "ratio", href: toAgreement },
  mae: { label: "Composite average gap (MAE)", format: "number", unit: "points", href: toAgreement },
  premature: {
    label: "Premature boss thresholds",
    format: "count",
    href: (filters) => viewHref("/players", filters, { threshold: "premature" }),
  },
  p99: {
    label: "p99 latency",
    format: "number",
    unit: "ms",
    href: (filters) => viewHref("/latency", filters),
  },
};

export function shadowCriteria(
  { agreement, latency }: ShadowSummaries,
  filters: Filters,
  limits: Limits,
): Criterion[] {
  const figures = shadowFiguresOf(agreement, latency);
  return judgeShadowFigures(figures, limits).map(({ id, limit, verdict }) => {
    const figure = figures[id];
    const isEstimate = figure !== null && typeof figure === "object";
    const needed = isEstimate
      ? neededToClear(figure, [limit.value], agreement.players)
      : `Needs messages with ${id === "p99" ? "a latency" : "a chapter and both composite scores"}.`;
    return {
      id,
      kind: "measured",
      ...LOOKS[id],
      href: LOOKS[id].href(filters),
      value: isEstimate ? figure.value : figure,
      interval: isEstimate ? figure.interval : null,
      limits: [limit],
      verdict,
      needed: verdict === "undecided" ? needed : null,
    };
  });
}

function chartsOf({ agreement, latency }: ShadowSummaries, limits: Limits): GateChart[] {
  const points = agreement.trend.map(({ start, end, partial }) => ({ start, end, partial }));
  return [
    {
      title: "Composite average gap (MAE)",
      yLabel: "Points",
      format: "number",
      points,
      series: [{ label: "Average gap", values: agreement.trend.map(({ metrics }) => metrics.composite.mae) }],
      limit: limits.compositeMae,
    },
    {
      title: "p99 latency",
      yLabel: "Milliseconds",
      format: "ms",
      points,
      series: [{ label: "p99", values: latency.trend.map(({ p99 }) => p99) }],
      limit: limits.shadowP99Ms,
    },
  ];
}

/** Gate 1. The summaries must be those of the composite. */
export function measureShadow(
  summaries: ShadowSummaries,
  { filters, period }: ReportScope,
  limits: Limits,
  now: number,
): Measurement {
  const { trend, players, messages } = summaries.agreement;
  const { start, end, from, to, times, timeZone } = period;
  const today = dayOf(now, timeZone);
  const daysWithPairs = trend.filter(({ pairs }) => pairs > 0).map(({ bucket }) => bucket.slice(0, 10));
  return {
    filters,
    coverage: { start, end, from, to, times, players, messages, cohorts: null },
    days: new Set(daysWithPairs.filter((day) => day < today)).size,
    criteria: shadowCriteria(summaries, filters, limits),
    charts: chartsOf(summaries, limits),
  };
}
