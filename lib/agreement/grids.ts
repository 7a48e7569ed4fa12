import type { MetricFilter } from "@/lib/agreement/cube";
import type { AgreementReport, Grid } from "@/lib/agreement/report";
import {
  type Axis,
  DIFFERENCE_AXIS,
  edgeOf,
  type GridName,
  MEAN_AXIS,
  SCORE_AXIS,
} from "@/lib/summaries/parts/grids";
import { eachRun, type Slice } from "@/lib/summaries/slice";

type GridPart = GridName | "differences";

/** A grid part's counts by key. */
export function mergeCounts<Name extends GridPart>(
  slices: readonly Slice<Name>[],
  name: Name,
  filter: MetricFilter,
  keys: number,
): Float64Array {
  const counts = new Float64Array(keys);
  eachRun(
    slices as readonly Slice<GridPart>[],
    name as GridPart,
    filter,
    ({ key, columns: { count }, from, to }) => {
      for (let row = from; row < to; row++) counts[key[row]!]! += count[row]!;
    },
  );
  return counts;
}

function mergeGrid<Name extends GridPart>(
  slices: readonly Slice<Name>[],
  name: Name,
  filter: MetricFilter,
  x: Axis,
  y: Axis,
): Grid {
  const cells: Grid["cells"] = [];
  mergeCounts(slices, name, filter, x.bins * y.bins).forEach((pairs, cell) => {
    if (pairs > 0) cells.push([edgeOf(x, Math.floor(cell / y.bins)), edgeOf(y, cell % y.bins), pairs]);
  });
  return { xWidth: x.width, yWidth: y.width, cells };
}

function histogramOf({ cells, yWidth }: Grid): AgreementReport["histogram"] {
  const pairsAt = new Map<number, number>();
  for (const [, difference, pairs] of cells) pairsAt.set(difference, (pairsAt.get(difference) ?? 0) + pairs);
  const bins: AgreementReport["histogram"] = [];
  for (
    let from = Math.min(...pairsAt.keys()), last = Math.max(...pairsAt.keys());
    from <= last;
    from += yWidth
  ) {
    bins.push({ from, to: from + yWidth, pairs: pairsAt.get(from) ?? 0 });
  }
  return bins;
}

export function agreementGrids(
  slices: readonly Slice<GridName>[],
  filter: MetricFilter,
): Pick<AgreementReport, "density" | "blandAltman" | "histogram"> {
  const blandAltman = mergeGrid(slices, `blandAltman.${filter.metric}`, filter, MEAN_AXIS, DIFFERENCE_AXIS);
  return {
    density: mergeGrid(slices, `density.${filter.metric}`, filter, SCORE_AXIS, SCORE_AXIS),
    blandAltman,
    histogram: histogramOf(blandAltman),
  };
}
