import type { Cell, Segment } from "@/lib/agreement/cube";
import { SCALE } from "@/lib/summaries/reading";

/** Pairs, with the sum of their differences and of the squares, in points. */
export type ErrorSums = { pairs: number; sum: number; squares: number };

/** Error that no finding has accounted for yet, by group of players and in all. */
export type Errors = { groups: ErrorSums[]; total: ErrorSums };

export type ErrorCell = Segment & Errors;

export function addErrors(all: readonly ErrorSums[]): ErrorSums {
  const total = { pairs: 0, sum: 0, squares: 0 };
  for (const { pairs, sum, squares } of all) {
    total.pairs += pairs;
    total.sum += sum;
    total.squares += squares;
  }
  return total;
}

export function errorsLess(all: ErrorSums, part: ErrorSums): ErrorSums {
  return { pairs: all.pairs - part.pairs, sum: all.sum - part.sum, squares: all.squares - part.squares };
}

export function toErrorCell({ groups, players: _, ...segment }: Cell): ErrorCell {
  const errors = groups.map((sums) => ({
    pairs: sums.pairs,
    sum: sums.difference / SCALE,
    squares: sums.differenceSquared / SCALE ** 2,
  }));
  return { ...segment, groups: errors, total: addErrors(errors) };
}

/** Takes `points` off the difference of each pair in `part`, which is all of the cell or some of its days. */
export function accountFor(cell: Errors, part: Errors, points: number): void {
  cell.groups = cell.groups.map(({ pairs, sum, squares }, group) => {
    const moved = part.groups[group]!;
    return {
      pairs,
      sum: sum - points * moved.pairs,
      squares: squares - 2 * points * moved.sum + points ** 2 * moved.pairs,
    };
  });
  cell.total = addErrors(cell.groups);
}
