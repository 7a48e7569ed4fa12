import { sum } from "d3-array";
import { type Cube, matches, type Segment, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { AgreementReport, Breakdown, BucketAgreement, MetricAgreement } from "@/lib/agreement/report";
import { CHAPTERS, EXPERIENCE_BANDS, METRICS, type Metric, UNKNOWN_CHAPTER } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Moments } from "@/lib/stats/moments";
import { FIGURE_NAMES, FIGURES } from "@/lib/stats/pair-figures";
import type { Exclusion } from "@/lib/summaries/reading";

export function metricAgreement(
  cube: Cube,
  metric: Metric,
  exclusions: Record<Exclusion, number>,
): MetricAgreement {
  const sample = sampleIn(cube, { metric });
  const estimates = recordOf(FIGURE_NAMES, (name) => estimateFigure(sample, name));
  const [low, high] = [estimates.lowerLimit.value, estimates.upperLimit.value];
  const explained = FIGURE_NAMES.filter((name) => estimates[name].reason);
  return {
    pairs: sample.total.pairs,
    excluded: sum(Object.values(exclusions)),
    exclusions,
    ...recordOf(FIGURE_NAMES, (name) => estimates[name].value),
    limits: low === null || high === null ? null : [low, high],
    intervals: recordOf(FIGURE_NAMES, (name) => estimates[name].interval),
    reasons: recordOf(explained, (name) => estimates[name].reason),
  };
}

/** The moments that `bucketAgreement` reads. */
export const BUCKET_MOMENTS = ["pairs", "difference", "absolute", "differenceSquared"] as const;

export function bucketAgreement(moments: Moments): BucketAgreement {
  const figures = recordOf(["bias", "mae", "rmse"] as const, (name) =>
    moments.pairs === 0 ? null : (FIGURES[name](moments) as number),
  );
  return { pairs: moments.pairs, ...figures };
}

function breakDown<Row extends Partial<Segment>>(cube: Cube, rows: Row[]): (Row & { metrics: Breakdown })[] {
  return rows
    .filter((row) => cube.some((cell) => matches(cell, row)))
    .map((row) => ({
      ...row,
      metrics: recordOf(METRICS, (metric) => {
        const sample = sampleIn(cube, { ...row, metric });
        return {
          pairs: sample.total.pairs,
          bias: estimateFigure(sample, "bias"),
          mae: estimateFigure(sample, "mae"),
        };
      }),
    }));
}

export function agreementBreakdowns(cube: Cube): Pick<AgreementReport, "byChapter" | "byExperience"> {
  const experiences = [...EXPERIENCE_BANDS.map((band) => band.id), "unknown" as const];
  return {
    byChapter: breakDown(
      cube,
      [...CHAPTERS, UNKNOWN_CHAPTER].map((chapter) => ({ chapter })),
    ),
    byExperience: breakDown(
      cube,
      experiences.map((experience) => ({ experience })),
    ),
  };
}
