import { buildCube, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import { summariseLatency } from "@/lib/latency/summary";
import type { ArmScoring } from "@/lib/rollouts/results";
import type { Slice } from "@/lib/summaries/slice";
import type { Span } from "@/lib/time/period";
import { isWithin } from "@/lib/time/period";

/** The composite's divergence and the latency, as the agreement and latency pages give them for each cohort. */
export function armScoring(
  allSlices: readonly Slice<"moments" | "players" | "latency">[],
  cohorts: string[],
  days: Span,
): ArmScoring[] {
  const slices = allSlices.filter((slice) => isWithin(slice, days));
  const cube = buildCube(slices, { metric: "composite" });
  return cohorts.map((cohort) => {
    const sample = sampleIn(cube, { metric: "composite", cohort });
    const { p50, p99 } = summariseLatency(slices, undefined, { cohort }, []).summary;
    return { cohort, mae: estimateFigure(sample, "mae"), bias: estimateFigure(sample, "bias"), p50, p99 };
  });
}
