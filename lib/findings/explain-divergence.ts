import { groups, sum } from "d3-array";
import { type Cube, matches, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import { mixFactor } from "@/lib/comparison/mix";
import { candidatesOf } from "@/lib/findings/candidates";
import { accountFor, addErrors, type ErrorSums, toErrorCell } from "@/lib/findings/error-cells";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type {
  Cause,
  Effect,
  Part,
  Place,
  PlayersFinding,
  SegmentFinding,
  ShiftFinding,
} from "@/lib/findings/finding";
import { type Residuals, searchOtherDimensions } from "@/lib/findings/other-dimensions";
import { findPlayerGroups, type Tail } from "@/lib/findings/players";
import { MIN_BIAS_POINTS, type Suspect, searchSegments } from "@/lib/findings/segments";
import type { DivergenceShift } from "@/lib/findings/shifts";
import { METRICS, type Metric, STATE_METRICS } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { recordOf } from "@/lib/records";
import { MIN_PLAYERS, noEstimate } from "@/lib/stats/estimate";
import { momentsLess, sumMoments } from "@/lib/stats/moments";
import { meanDifference } from "@/lib/stats/pair-figures";
import { SCALE } from "@/lib/summaries/reading";

/** Bias and scatter, in four metrics and then the composite. */
const SEARCHES = 2 * (STATE_METRICS.length + 1);
const MAX_FINDINGS = 7;
const MIN_SHARE = 0.01;

/** A shift, with the cube of its days. */
export type ShiftedDays = DivergenceShift & { cube: Cube };

/** What the wider search adds to the cube. */
export type Wider = { shifts: ShiftedDays[]; residuals: Residuals[]; tails: Tail[] };

export const CUBE_ALONE: Wider = { shifts: [], residuals: [], tails: [] };

/** Whether a shift is mostly players moving on to other chapters or bands, in each of which little changed. */
function isMix(cube: Cube, { cube: days, usual, shifted }: ShiftedDays): boolean {
  const cells = days.flatMap((part) => {
    const inside = sumMoments(part.groups);
    const outside = momentsLess(
      sumMoments(cube.find((whole) => matches(whole, part))?.groups ?? part.groups),
      inside,
    );
    const change = (inside.absolute / inside.pairs - outside.absolute / outside.pairs) / SCALE;
    return Number.isFinite(change)
      ? { change, weight: inside.pairs * mixFactor(inside.pairs, outside.pairs) }
      : [];
  });
  const change = sum(cells, (cell) => cell.weight * cell.change) / sum(cells, ({ weight }) => weight);
  return change / (shifted - usual) < 1 / 3;
}

function searchMetric(cube: Cube, shifts: ShiftedDays[], metric: Metric): Suspect[] {
  const cells = cube.filter((cell) => cell.metric === metric).map(toErrorCell);
  // Otherwise a change on one day would also be reported as a bias of the whole range.
  for (const shift of shifts.filter((each) => each.metric === metric)) {
    const parts = shift.cube.map((part) => ({
      part: toErrorCell(part),
      cell: cells.find((whole) => matches(whole, part)),
    }));
    // After a fall, it is the other days that are at fault.
    if (shift.shifted < shift.usual) for (const cell of cells) accountFor(cell, cell, -shift.step);
    for (const { cell, part } of parts) if (cell) accountFor(cell, part, shift.step);
  }

  const holds = (place: Place, leaning?: number): boolean => {
    const { players, total } = sampleIn(cube, place);
    return (
      players >= MIN_PLAYERS &&
      (leaning === undefined || Math.sign(leaning) * meanDifference(total) >= MIN_BIAS_POINTS)
    );
  };
  const candidates = candidatesOf(cells, metric);
  return searchSegments({
    cells,
    candidates,
    alpha: FALSE_ALARMS.segments / SEARCHES / candidates.length,
    holds,
  });
}

/** What some parts of the error come to: their share of it, and each metric's RMSE without them. */
type Weigh = (parts: Part[]) => { share: number; effects: Effect[] };

/** Metrics that lean the same way, or scatter, in the same place have one cause. */
function segmentFindings(cube: Cube, suspects: Suspect[], weigh: Weigh): SegmentFinding[] {
  const causeOf = ({ kind, place, lean }: Suspect): string =>
    JSON.stringify([kind, { ...place, metric: null }, kind === "bias" && lean > 0]);
  return groups(
    suspects.toSorted((a, b) => b.excess - a.excess),
    causeOf,
  ).map(([, same]) => {
    const [{ kind, place, pairs }, ...others] = same as [Suspect, ...Suspect[]];
    const parts = same.map(({ place: own, excess, lean }) => ({
      metric: own.metric,
      excess,
      lean: own.other ? lean : meanDifference(sampleIn(cube, own).total),
    }));
    const figure = (name: "bias" | "mae"): SegmentFinding["bias"] =>
      place.other ? noEstimate("see the finding's chart") : estimateFigure(sampleIn(cube, place), name);
    return {
      kind,
      place,
      alsoIn: others.map((other) => other.place.metric),
      parts,
      pairs,
      bias: figure("bias"),
      mae: figure("mae"),
      ...weigh(parts),
    };
  });
}

/** So have metrics that shift the same way on the same days. */
function shiftFindings(shifts: DivergenceShift[], weigh: Weigh): (ShiftFinding & Cause)[] {
  const causeOf = ({ from, to, usual, shifted }: DivergenceShift): string =>
    `${from} ${to} ${shifted > usual}`;
  return groups(
    shifts.toSorted((a, b) => b.excess - a.excess),
    causeOf,
  ).map(([, same]) => {
    const [{ metric, from, to, seenUntil, usual, shifted }, ...others] = same as [
      DivergenceShift,
      ...DivergenceShift[],
    ];
    return {
      ...{ kind: "divergenceShift" as const, metric, from, to, seenUntil, usual, shifted },
      alsoIn: others.map((other) => other.metric),
      share: weigh(same).share,
      effects: same.map((each) => ({
        label: `A day's ${each.metric} gap`,
        format: "points",
        before: each.usual,
        after: each.shifted,
      })),
    };
  });
}

/** Whether a group of players is mostly one value of a dimension, which is the better name for it. */
function isExplainedBy(
  suspects: Suspect[],
  { lean, parts }: Pick<PlayersFinding, "lean" | "parts">,
): boolean {
  const alike = suspects.filter(
    (each) =>
      each.kind === "bias" &&
      each.lean * lean > 0 &&
      parts.some(({ metric }) => metric === each.place.metric),
  );
  return sum(alike, ({ excess }) => excess) > sum(parts, ({ excess }) => excess) / 2;
}

function explainMetrics(
  cube: Cube,
  { shifts, residuals, tails }: Wider,
  metrics: readonly Metric[],
): Cause[] {
  const errors: Record<Metric, ErrorSums> = recordOf(METRICS, (metric) =>
    addErrors(cube.filter((cell) => cell.metric === metric).map((cell) => toErrorCell(cell).total)),
  );
  const weigh: Weigh = (parts) => ({
    share: Math.min(1, sum(parts, ({ excess }) => excess) / sum(metrics, (metric) => errors[metric].squares)),
    effects: parts.map(({ metric, excess }) => {
      const { squares, pairs } = errors[metric];
      const [before, after] = [Math.sqrt(squares / pairs), Math.sqrt(Math.max(0, squares - excess) / pairs)];
      return { label: `${METRIC_LABELS[metric]} RMSE, if put right`, format: "points", before, after };
    }),
  });
  const own = shifts.filter((shift) => metrics.includes(shift.metric) && !isMix(cube, shift));
  const others = searchOtherDimensions(
    residuals,
    own.map(({ metric }) => metric),
  );
  const misread = findPlayerGroups(tails).filter((group) => !isExplainedBy(others, group));
  const suspects = [
    ...metrics.flatMap((metric) => searchMetric(cube, own, metric)),
    // A few misread players make whichever mood or hour they happen to share look erratic.
    ...others.filter(({ kind }) => kind === "bias" || misread.length === 0),
  ];
  return [
    ...segmentFindings(cube, suspects, weigh),
    ...shiftFindings(own, weigh),
    ...misread.map((group) => ({ ...group, ...weigh(group.parts) })),
  ]
    .filter(({ share }) => share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_FINDINGS);
}

/** Where the disagreement comes from, by share of the error. The composite follows from the metrics, so it is searched last. */
export function explainDivergence(cube: Cube, wider: Wider): Cause[] {
  const findings = explainMetrics(cube, wider, STATE_METRICS);
  return findings.length > 0
    ? findings
    : explainMetrics(cube, { ...CUBE_ALONE, shifts: wider.shifts }, ["composite"]);
}
