import { edgeOf, GRID_AXES } from "@/lib/agreement/axes";
import type { AgreementReport, Grid } from "@/lib/agreement/report";

export function gridOf(kind: keyof typeof GRID_AXES, counts: [cell: number, pairs: number][]): Grid {
  const { x, y } = GRID_AXES[kind];
  const cells = counts
    .toSorted(([a], [b]) => a - b)
    .map(([cell, pairs]): Grid["cells"][number] => [
      edgeOf(x, Math.floor(cell / y.bins)),
      edgeOf(y, cell % y.bins),
      pairs,
    ]);
  return { xWidth: x.width, yWidth: y.width, cells };
}

/** The differences of a Bland–Altman grid, whatever the mean. */
export function histogramOf({ cells, yWidth }: Grid): AgreementReport["histogram"] {
  const pairsAt = new Map<number, number>();
  for (const [, difference, pairs] of cells) pairsAt.set(difference, (pairsAt.get(difference) ?? 0) + pairs);
  const bins: AgreementReport["histogram"] = [];
  const last = Math.max(...pairsAt.keys());
  for (let from = Math.min(...pairsAt.keys()); from <= last; from += yWidth)
    bins.push({ from, to: from + yWidth, pairs: pairsAt.get(from) ?? 0 });
  return bins;
}
