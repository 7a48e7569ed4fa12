import type { Finding, GateFailure } from "@/lib/findings/finding";
import { formatCount, plural } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import type { Criterion } from "@/lib/gates/report";
import type { ShadowSummaries } from "@/lib/gates/shadow-measurement";
import { limitText, valueText } from "@/lib/gates/wording";
import { lowerFirst } from "@/lib/phrases";
import type { Period } from "@/lib/time/period";
import { type MarginTally, marginCost, marginCurve } from "@/lib/tuning/margins";
import { scenarioHref } from "@/lib/tuning/scenario";
import { describeCases, type ThresholdCases } from "@/lib/tuning/threshold-cases";
import type { Filters } from "@/lib/view";

type Evidence = ShadowSummaries & {
  limits: Limits;
  filters: Filters;
  period: Period;
  /** Read only if premature thresholds fail. */
  cases?: Pick<ThresholdCases, "counts"> & { tallies: MarginTally[] };
};

type Particulars = Partial<GateFailure & Pick<Finding, "detail" | "href" | "tuningHref">>;

/** Tells an incident from a lasting fault. */
function howOften(values: (number | null)[], limit: number, { unit }: Period): string {
  const measured = values.filter((value) => value !== null);
  const over = measured.filter((value) => value >= limit).length;
  return `It was over the limit in ${formatCount(over)} of ${plural(measured.length, unit)}.`;
}

function particularsOf(
  id: string,
  { agreement, latency, limits, filters, period, cases }: Evidence,
): Particulars {
  if (id === "p99")
    return {
      detail: howOften(
        latency.trend.map(({ p99 }) => p99),
        limits.shadowP99Ms,
        period,
      ),
    };
  const tuningHref = scenarioHref(filters, {});
  if (id === "mae") {
    const gaps = agreement.trend.map(({ metrics }) => metrics.composite.mae);
    return { detail: howOften(gaps, limits.compositeMae, period), tuningHref };
  }
  if (id !== "premature" || !cases)
    return { detail: "The two composites do not rise and fall together closely enough.", tuningHref };
  const cost = marginCost(marginCurve(cases.tallies), limits.prematureThresholds);
  return {
    cases: cases.counts,
    detail: `Of those, ${describeCases(cases.counts, "premature")}. ${cost?.sentence ?? ""}`.trim(),
    href: `${tuningHref}#cases`,
    tuningHref: `${tuningHref}#margins`,
  };
}

/** A finding for each of gate 1's `failed` criteria. */
export function gateFailures(failed: Criterion[], evidence: Evidence): Finding[] {
  return failed.map((criterion) => ({
    kind: "gateFailure",
    share: null,
    criterion: criterion.id,
    headline: `Gate 1 fails on ${lowerFirst(criterion.label)}: ${valueText(criterion)}, and must be ${limitText(criterion)}`,
    detail: "",
    href: criterion.href ?? "/gates/1",
    ...particularsOf(criterion.id, evidence),
  }));
}
