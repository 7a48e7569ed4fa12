import { type Cube, matches, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import { candidatesOf } from "@/lib/findings/candidates";
import { accountFor, addErrors, toErrorCell } from "@/lib/findings/error-cells";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { Place, SegmentFinding, ShiftFinding } from "@/lib/findings/finding";
import { MIN_BIAS_POINTS, type Suspect, searchSegments } from "@/lib/findings/segments";
import type { DivergenceShift } from "@/lib/findings/shifts";
import { type Metric, STATE_METRICS } from "@/lib/game";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { meanDifference } from "@/lib/stats/pair-figures";

/** Bias and scatter, in four metrics and then the composite. */
const SEARCHES = 2 * (STATE_METRICS.length + 1);
const MAX_FINDINGS = 5;
const MIN_SHARE = 0.01;

/** A shift, with the cube of its days. */
export type ShiftedDays = DivergenceShift & { cube: Cube };

function searchMetric(
  cube: Cube,
  shifts: ShiftedDays[],
  metric: Metric,
): { error: number; shift?: DivergenceShift; suspects: Suspect[] } {
  const cells = cube.filter((cell) => cell.metric === metric).map(toErrorCell);
  const error = addErrors(cells.map((cell) => cell.total)).squares;
  const shift = shifts.find((each) => each.metric === metric);
  // Otherwise a change on one day would also be reported as a bias of the whole range.
  for (const part of shift?.cube ?? []) {
    const cell = cells.find((whole) => matches(whole, part));
    if (cell) accountFor(cell, toErrorCell(part), shift!.step);
  }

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
    findings.set(name, { kind, place, alsoIn: [], share: excess / error, ...figures });
  }
  return [...findings.values()];
}

function explainMetrics(
  cube: Cube,
  shifted: ShiftedDays[],
  metrics: readonly Metric[],
): (SegmentFinding | ShiftFinding)[] {
  const searches = metrics.map((metric) => searchMetric(cube, shifted, metric));
  const error = searches.reduce((sum, search) => sum + search.error, 0);
  const shifts = searches.flatMap(({ shift }): (ShiftFinding & { share: number })[] => {
    if (!shift) return [];
    const { metric, from, to, usual, excess } = shift;
    return [
      { kind: "divergenceShift", share: excess / error, metric, from, to, usual, shifted: shift.shifted },
    ];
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
export function explainDivergence(cube: Cube, shifted: ShiftedDays[]): (SegmentFinding | ShiftFinding)[] {
  const findings = explainMetrics(cube, shifted, STATE_METRICS);
  return findings.length > 0 ? findings : explainMetrics(cube, shifted, ["composite"]);
}
