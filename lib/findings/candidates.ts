import type { ErrorCell, Errors } from "@/lib/findings/error-cells";
import { PLACE_DIMENSIONS, type Place } from "@/lib/findings/finding";
import type { Metric } from "@/lib/game";

export type Candidate = { place: Place; cells: Errors[]; depth: number };

/** Every choice of dimensions to narrow by, the fewest first. */
const NARROWINGS = Array.from({ length: 1 << PLACE_DIMENSIONS.length }, (_, bits) =>
  PLACE_DIMENSIONS.filter((_dimension, position) => bits & (1 << position)),
).sort((a, b) => a.length - b.length);

/** Every place that one metric's cells make up. Of two places that hold the same cells, the simpler stands. */
export function candidatesOf(cells: ErrorCell[], metric: Metric): Candidate[] {
  const distinct = new Map<string, Candidate>();
  for (const dimensions of NARROWINGS) {
    const members = new Map<string, number[]>();
    cells.forEach((cell, index) => {
      // The small cohorts that are taken as one are no place.
      if (dimensions.some((dimension) => cell[dimension] === null)) return;
      const name = dimensions.map((dimension) => cell[dimension]).join(" ");
      if (!members.has(name)) members.set(name, []);
      members.get(name)!.push(index);
    });
    for (const indexes of members.values()) {
      if (distinct.has(indexes.join())) continue;
      const held = indexes.map((index) => cells[index]!);
      const place = {
        metric,
        ...Object.fromEntries(dimensions.map((dimension) => [dimension, held[0]![dimension]])),
      };
      distinct.set(indexes.join(), { place, cells: held, depth: dimensions.length });
    }
  }
  return [...distinct.values()];
}
