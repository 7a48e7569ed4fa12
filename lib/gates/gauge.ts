import type { Criterion } from "@/lib/gates/report";
import type { Interval } from "@/lib/stats/estimate";

/** Positions along a criterion's own axis, from 0 to 1. */
type Gauge = { value: number | null; interval: Interval | null; limits: number[]; passing: Interval };

const MARGIN = 0.12;

export function gaugeOf({
  value,
  interval,
  limits,
}: Pick<Criterion, "value" | "interval" | "limits">): Gauge {
  const marks = [
    ...limits.map((limit) => limit.value),
    ...(interval ?? []),
    ...(value === null ? [] : [value]),
  ];
  const [low, high] = [Math.min(...marks), Math.max(...marks)];
  // The axis is never much shorter than the figures are large, so that a narrow miss looks narrow.
  const width = Math.max((high - low) / (1 - 2 * MARGIN), Math.max(-low, high) / 2) || 1;
  const at = (mark: number): number => 0.5 + (mark - (low + high) / 2) / width;
  const floor = limits.find(({ side }) => side === "above" || side === "atLeast");
  const ceiling = limits.find((limit) => limit !== floor);
  return {
    value: value === null ? null : at(value),
    interval: interval && [at(interval[0]), at(interval[1])],
    limits: limits.map((limit) => at(limit.value)),
    passing: [floor ? at(floor.value) : 0, ceiling ? at(ceiling.value) : 1],
  };
}
