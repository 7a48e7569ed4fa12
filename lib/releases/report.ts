import type { Comparison } from "@/lib/comparison/comparison";
import type { Sides } from "@/lib/comparison/mix";
import type { Criterion } from "@/lib/gates/report";
import type { ReleaseMark } from "@/lib/releases/release";
import type { ReportScope } from "@/lib/report-scope";
import type { Estimate } from "@/lib/stats/estimate";
import type { SavedScenario, ScenarioFigures } from "@/lib/tuning/saved";

export type Release = ReleaseMark & {
  id: number;
  description: string;
  author: string;
  /** The scenario that it came from, as it was saved. */
  source: Pick<SavedScenario, "name" | "scenario" | "predicted"> | null;
};

/** One release by itself, as gate 1 would measure it. */
export type ReleaseFigures = ScenarioFigures & { name: string; criteria: Criterion[] };

/** `asPredicted` says whether the interval of the actual change holds the predicted one. */
export type PredictionCheck = {
  figure: "mae" | "bias" | "pearson";
  predicted: Sides<number | null> & { change: number | null };
  actual: Sides<number | null> & { change: Estimate };
  asPredicted: boolean | null;
};

export type ReleasesReport = ReportScope & {
  answer: string;
  /** The newest first. */
  releases: Release[];
  /** Null until a named release has begun. */
  comparison: (Comparison & { sides: Sides<ReleaseFigures> }) | null;
  /** For an `after` release that came from a scenario: against the one before it, under the filters of the prediction. */
  prediction:
    | (NonNullable<Release["source"]> & { checks: PredictionCheck[]; actual: Sides<ReleaseFigures> })
    | null;
};

export function checkPrediction(
  predicted: Sides<ScenarioFigures>,
  { changes }: Comparison,
): PredictionCheck[] {
  return (["mae", "bias", "pearson"] as const).flatMap((figure) => {
    const actual = changes.find((each) => each.figure === figure && each.metric === "composite");
    if (!actual) return [];
    const [before, after, { interval }] = [predicted.before[figure], predicted.after[figure], actual.change];
    const change = before === null || after === null ? null : after - before;
    return {
      figure,
      predicted: { before, after, change },
      actual: { before: actual.before, after: actual.after, change: actual.change },
      asPredicted: interval && change !== null ? interval[0] <= change && change <= interval[1] : null,
    };
  });
}
