import { type Cube, mergeCells, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { TrendPoint } from "@/lib/agreement/report";
import { candidatesOf } from "@/lib/findings/candidates";
import { accountFor, addErrors, type ErrorCell, toErrorCell } from "@/lib/findings/error-cells";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { Place, SegmentFinding, ShiftFinding } from "@/lib/findings/finding";
import { MIN_BIAS_POINTS, type Suspect, searchSegments } from "@/lib/findings/segments";
import { type DivergenceShift, findDivergenceShift } from "@/lib/findings/shifts";
import { type Metric, STATE_METRICS } from "@/lib/game";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { meanDifference } from "@/lib/stats/pair-figures";
import { matches, type Slice } from "@/lib/summaries/slice";
import { isWithin } from "@/lib/time/period";

/** Bias and scatter, in four metrics and then the composite. */
const SEARCHES = 2 * (STATE_METRICS.length + 1);
const MAX_FINDINGS = 5;
const MIN_SHARE = 0.01;

/** The range day by day. It is empty for a range of hours, where no shift is looked for. */
export type Days = { trend: TrendPoint[]; slices: readonly Slice<"moments">[] };

/** Otherwise a change on one day would also be reported as a bias of the whole range. */
function accountForShift(
  cells: ErrorCell[],
  { filter }: Cube,
  { slices }: Days,
  shift: DivergenceShift,
): void {
  const shifted = slices.filter((slice) => isWithin(slice, shift));
  for (const part of mergeCells(shifted, { ...filter, metric: shift.metric })) {
    const cell = cells.find((whole) => matches(whole, part));
    if (cell) accountFor(cell, toErrorCell(part), shift.step);
  }
}

function searchMetric(
  cube: Cube,
  days: Days,
  metric: Metric,
): { error: number; shift?: DivergenceShift; suspects: Suspect[] } {
  const cells = cube.cells.filter((cell) => cell.metric === metric).map(toErrorCell);
  const error = addErrors(cells.map((cell) => cell.total)).squares;
  const shift = findDivergenceShift(days.trend, metric);
  if (shift) accountForShift(cells, cube, days, shift);

  const holds = (place: Place, leaning?: number): boolean => {
    const { players, total } = sampleIn(cube, place);
    return (
      players >= MIN_PLAYERS &&
      (leaning === undefined || Math.sign(leaning) * meanDifference(total) >= MIN_BIAS_POINTS)
    );
  };
  const candidates = candidatesOf(cells, metric);
  const alpha = FALSE_ALARMS.segments / SEARCHES / candidates.length;
  return { error, shift, suspects: searchSegments({ cells, candidates, alpha, holds }) };
}

/** Metrics that scatter in the same place make one finding. */
function toFindings(cube: Cube, suspects: Suspect[], error: number): SegmentFinding[] {
  const findings = new Map<string, SegmentFinding>();
  for (const { kind, place, excess } of suspects.toSorted((a, b) => b.excess - a.excess)) {
    const name = JSON.stringify({ ...place, metric: kind === "bias" ? place.metric : kind });
    const known = findings.get(name);
    if (known) {
      known.share += excess / error;
      known.alsoIn.push(place.metric);
      continue;
    }
    const sample = sampleIn(cube, place);
    const figures = {
      pairs: sample.total.pairs,
      bias: estimateFigure(sample, "bias"),
      mae: estimateFigure(sample, "mae"),
    };
    findings.set(name, { kind, place, alsoIn: [], share: excess / error, ...figures, correction: null });
  }
  return [...findings.values()];
}

function explainMetrics(
  cube: Cube,
  days: Days,
  metrics: readonly Metric[],
): (SegmentFinding | ShiftFinding)[] {
  const searches = metrics.map((metric) => searchMetric(cube, days, metric));
  const error = searches.reduce((sum, search) => sum + search.error, 0);
  const shifts = searches.flatMap(({ shift }): (ShiftFinding & { share: number })[] => {
    if (!shift) return [];
    const { metric, from, to, usual, shifted, excess } = shift;
    return [{ kind: "divergenceShift", share: excess / error, metric, from, to, usual, shifted }];
  });
  return [
    ...toFindings(
      cube,
      searches.flatMap((search) => search.suspects),
      error,
    ),
    ...shifts,
  ]
    .filter(({ share }) => share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_FINDINGS);
}

/** Where the disagreement comes from, by share of the error. The composite follows from the metrics, so it is searched last. */
export function explainDivergence(cube: Cube, days: Days): (SegmentFinding | ShiftFinding)[] {
  const findings = explainMetrics(cube, days, STATE_METRICS);
  return findings.length > 0 ? findings : explainMetrics(cube, days, ["composite"]);
}
