import { greatest, groups } from "d3-array";
import { addErrors, type ErrorSums } from "@/lib/findings/error-cells";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import { PLACE_DIMENSIONS } from "@/lib/findings/finding";
import { type Suspect, searchSegments } from "@/lib/findings/segments";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { DIMENSION_NAMES, type DimensionName } from "@/lib/query/dimensions";
import { PLAYER_GROUPS } from "@/lib/stats/moments";

/** Days and weeks are the search for shifts'. */
export const OTHER_DIMENSIONS = DIMENSION_NAMES.filter(
  (name) => ![...PLACE_DIMENSIONS, "day", "week"].includes(name),
);

/** These go with the date, so in a metric that shifted they would only say so again. */
const OF_THE_DATE: DimensionName[] = ["release", "weekday", "joined"];

/** It takes about 45 players to fill this many of the groups. */
const MIN_GROUPS = 24;

/** A group of players' error under one value, after the bias of each chapter, experience and cohort is taken off. */
export type Residuals = { dimension: DimensionName; value: string; group: number } & Record<
  StateMetric,
  ErrorSums
>;

/** In each metric, the one value of any dimension that leans most, and the one that scatters most. */
export function searchOtherDimensions(rows: Residuals[], shifted: string[]): Suspect[] {
  const dimensions = groups(
    rows,
    (row) => row.dimension,
    (row) => row.value,
  ).filter(([, values]) => values.length > 1);
  const tests = 2 * STATE_METRICS.length * dimensions.flatMap(([, values]) => values).length;
  return STATE_METRICS.flatMap((metric) => {
    const suspects = dimensions
      .filter(([dimension]) => !(shifted.includes(metric) && OF_THE_DATE.includes(dimension)))
      .flatMap(([dimension, values]) => {
        const candidates = values.map(([value, some]) => {
          const byGroup = Array.from({ length: PLAYER_GROUPS }, () => addErrors([]));
          for (const row of some) byGroup[row.group] = row[metric];
          return {
            place: { metric, other: { dimension, value } },
            depth: 1,
            cells: [{ groups: byGroup, total: addErrors(byGroup) }],
          };
        });
        return searchSegments({
          cells: candidates.flatMap(({ cells }) => cells),
          candidates: candidates.filter(
            ({ cells }) => cells[0]!.groups.filter(({ pairs }) => pairs > 0).length >= MIN_GROUPS,
          ),
          alpha: FALSE_ALARMS.otherDimensions / tests,
          holds: () => true,
        });
      });
    // Dimensions overlap, so a second one is mostly the first again.
    return (["bias", "scatter"] as const).flatMap(
      (kind) =>
        greatest(
          suspects.filter((suspect) => suspect.kind === kind),
          ({ excess }) => excess,
        ) ?? [],
    );
  });
}
