import { flatRollup, sum } from "d3-array";
import { recordOf } from "@/lib/records";
import type { Estimate } from "@/lib/stats/estimate";
import { type GroupSums, jackknifeRatio, PLAIN, POSITIVE } from "@/lib/stats/jackknife";
import { wilsonInterval } from "@/lib/stats/wilson";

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

/** A share of players can be 0 in every group, where the jackknife would claim certainty. */
function estimateOf(figure: ListFigure, groups: GroupSums[]): Estimate {
  const estimate = jackknifeRatio(groups, figure === "bias" ? PLAIN : POSITIVE);
  if (!estimate.interval || (figure !== "highTension" && figure !== "overSafetyLimit")) return estimate;
  const [cases, players] = [0, 1].map((place) => sum(groups, (sums) => sums[place])) as [number, number];
  return { ...estimate, interval: wilsonInterval(cases, players) };
}

export function listFiguresOf(rows: ListSums[]): ListFigures {
  return recordOf(LIST_FIGURES, (figure) => {
    const estimate = (among: ListSums[]): Estimate => {
      const add = (parts: ListSums[]): GroupSums =>
        [0, 1, 2].map((place) => sum(parts, ({ sums }) => sums[figure][place])) as GroupSums;
      return estimateOf(
        figure,
        flatRollup(among, add, ({ group }) => group).map(([, sums]) => sums),
      );
    };
    return { listed: estimate(rows.filter(({ listed }) => listed)), everyone: estimate(rows) };
  });
}
