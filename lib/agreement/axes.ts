import { MAX_SCORE } from "@/lib/summaries/reading";

/** Equal bins in points, each holding its lower edge. The last also holds its upper edge. */
export type Binning = { least: number; width: number; bins: number };

function axis(least: number, width: number): Binning {
  return { least, width, bins: (MAX_SCORE - least) / width };
}

export const SCORE_AXIS: Binning = axis(0, 2);
export const MEAN_AXIS: Binning = axis(0, 4);
export const DIFFERENCE_AXIS: Binning = axis(-MAX_SCORE, 1);

/** A grid's cells are numbered `x bin × y.bins + y bin`. */
export const GRID_AXES = {
  density: { x: SCORE_AXIS, y: SCORE_AXIS },
  blandAltman: { x: MEAN_AXIS, y: DIFFERENCE_AXIS },
};

/** A bin's lower edge, in points. */
export function edgeOf({ least, width }: Binning, bin: number): number {
  return least + bin * width;
}

export function binAt({ least, width }: Binning, edge: number): number {
  return (edge - least) / width;
}
