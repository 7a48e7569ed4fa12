import type { Criterion } from "@/lib/gates/report";
import type { Interval } from "@/lib/stats/estimate";

/** Positions along a criterion's own axis, from 0 to 1. */
type Gauge = {
  value: number | null;
  interval: Interval | null;
  limits: number[];
  zero: number | null;
  passing: Interval;
};

const MARGIN = 0.08;
/** Zero goes unmarked where a limit is nearer than this. */
const LABEL_ROOM = 0.2;

export function gaugeOf({
  value,
  interval,
  limits,
}: Pick<Criterion, "value" | "interval" | "limits">): Gauge {
  const marks = [
    0,
    ...limits.map((limit) => limit.value),
    ...(interval ?? []),
    ...(value === null ? [] : [value]),
  ];
  const [low, high] = [Math.min(...marks), Math.max(...marks)];
  // The axis holds zero, so that a narrow miss looks narrow.
  const width = (high - low) / (1 - 2 * MARGIN) || 1;
  const at = (mark: number): number => 0.5 + (mark - (low + high) / 2) / width;
  const floor = limits.find(({ side }) => side === "above" || side === "atLeast");
  const ceiling = limits.find((limit) => limit !== floor);
  return {
    value: value === null ? null : at(value),
    interval: interval && [at(interval[0]), at(interval[1])],
    limits: limits.map((limit) => at(limit.value)),
    zero: limits.some((limit) => Math.abs(at(limit.value) - at(0)) < LABEL_ROOM) ? null : at(0),
    passing: [floor ? at(floor.value) : 0, ceiling ? at(ceiling.value) : 1],
  };
}
