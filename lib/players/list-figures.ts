import { flatRollup, sum } from "d3-array";
import { recordOf } from "@/lib/records";
import type { Estimate } from "@/lib/stats/estimate";
import { type GroupSums, jackknifeRatio, PLAIN, POSITIVE, type Scale, SHARE } from "@/lib/stats/jackknife";

export const LIST_FIGURES = [
  "messages",
  "mae",
  "bias",
  "composite",
  "highTension",
  "overSafetyLimit",
] as const;
export type ListFigure = (typeof LIST_FIGURES)[number];

/** Of one group of players, inside or outside the list. */
export type ListSums = { group: number; listed: boolean; sums: Record<ListFigure, GroupSums> };

export type ListFigures = Record<ListFigure, { listed: Estimate; everyone: Estimate }>;

const SCALES: Partial<Record<ListFigure, Scale>> = {
  bias: PLAIN,
  highTension: SHARE,
  overSafetyLimit: SHARE,
};

export function listFiguresOf(rows: ListSums[]): ListFigures {
  return recordOf(LIST_FIGURES, (figure) => {
    const estimate = (among: ListSums[]): Estimate => {
      const add = (parts: ListSums[]): GroupSums =>
        [0, 1, 2].map((place) => sum(parts, ({ sums }) => sums[figure][place])) as GroupSums;
      return jackknifeRatio(
        flatRollup(among, add, ({ group }) => group).map(([, sums]) => sums),
        SCALES[figure] ?? POSITIVE,
      );
    };
    return { listed: estimate(rows.filter(({ listed }) => listed)), everyone: estimate(rows) };
  });
}
