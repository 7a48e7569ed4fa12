import type { MetricFilter } from "@/lib/agreement/cube";
import { eachReadingInHour } from "@/lib/latency/summary";
import type { MessageSelection } from "@/lib/messages/selection";
import { type Axis, DIFFERENCE_AXIS, MEAN_AXIS, SCORE_AXIS } from "@/lib/summaries/parts/grids";
import { EXCLUSIONS, leastReading } from "@/lib/summaries/reading";
import {
  eachRun,
  type PackedPart,
  type PartName,
  type SegmentFilter,
  type Slice,
} from "@/lib/summaries/slice";
import type { Span } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

/** Counts a selection's messages in one slice, from the very part that drew the mark. */
export type Counter = { part: PartName; count: (slice: Slice) => number };

type Column<Name extends PartName> = keyof PackedPart<Name>["columns"];

function summing<Name extends PartName>(
  part: Name,
  filter: SegmentFilter,
  names: readonly Column<Name>[],
  accepts: (key: number, slice: Slice) => boolean = (): boolean => true,
): Counter {
  const count = (slice: Slice): number => {
    let sum = 0;
    eachRun([slice], part, filter, ({ key, columns, from, to }) => {
      for (const name of names) {
        const column = columns[name];
        for (let row = from; row < to; row++) if (accepts(key[row]!, slice)) sum += column[row]!;
      }
    });
    return sum;
  };
  return { part, count };
}

function binAt({ least, width }: Axis, edge: number): number {
  return (edge - least) / width;
}

function latencyCounter(
  least = 0,
  below = Number.POSITIVE_INFINITY,
  filter: SegmentFilter,
  hour: Span | undefined,
): Counter {
  const [low, high] = [leastReading(least), leastReading(below)];
  const accepts = (reading: number): boolean => reading >= low && reading < high;
  if (!hour) return summing("latency", filter, ["count"], accepts);
  const count = (slice: Slice): number => {
    let sum = 0;
    eachReadingInHour([slice], filter, hour, (reading, messages) => {
      if (accepts(reading)) sum += messages;
    });
    return sum;
  };
  return { part: "latencyByHour", count };
}

export function counterFor(
  selection: MessageSelection,
  filter: MetricFilter,
  hour: Span | undefined,
): Counter {
  const anyMetric = { ...filter, metric: undefined };
  const inHour = (minute: number, slice: Slice): boolean => {
    const at = slice.start + minute * MINUTE_MS;
    return !hour || (at >= hour.start && at < hour.end);
  };

  switch (selection.show) {
    case "all":
      return summing("hours", filter, ["messages"], inHour);
    case "pairs":
      return summing("hours", filter, ["pairs"], inHour);
    case "excluded":
      return summing("hours", filter, selection.cause ? [selection.cause] : EXCLUSIONS);
    case "experience":
      return summing("moments", { ...filter, experience: selection.experience }, ["pairs"]);
    case "within":
      return summing("moments", filter, [`within${selection.points}`]);
    case "beyond": {
      const [pairs, within] = [
        summing("moments", filter, ["pairs"]),
        summing("moments", filter, [`within${selection.points}`]),
      ];
      return { part: "moments", count: (slice: Slice): number => pairs.count(slice) - within.count(slice) };
    }
    case "scores": {
      const cell =
        binAt(SCORE_AXIS, selection.deterministic) * SCORE_AXIS.bins + binAt(SCORE_AXIS, selection.bayesian);
      return summing(`density.${filter.metric}`, filter, ["count"], (key) => key === cell);
    }
    case "difference": {
      const difference = binAt(DIFFERENCE_AXIS, selection.difference);
      const mean = selection.mean === undefined ? undefined : binAt(MEAN_AXIS, selection.mean);
      const { bins } = DIFFERENCE_AXIS;
      return summing(
        `blandAltman.${filter.metric}`,
        filter,
        ["count"],
        (key) => key % bins === difference && (mean === undefined || Math.floor(key / bins) === mean),
      );
    }
    case "latency":
      return latencyCounter(selection.least, selection.below, anyMetric, hour);
    case "excludedLatency":
      return summing(
        "latencyExclusions",
        anyMetric,
        ["count"],
        (key) => !selection.cause || EXCLUSIONS[key] === selection.cause,
      );
  }
}
