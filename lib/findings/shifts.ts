import type { TrendPoint } from "@/lib/agreement/report";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { ShiftFinding } from "@/lib/findings/finding";
import { METRICS, type Metric } from "@/lib/game";
import type { LatencySummary } from "@/lib/latency/report";
import { findLevelShift } from "@/lib/stats/level-shift";
import type { Bucket, Period, Span } from "@/lib/time/period";

type Day = Bucket & { count: number; value: number };

/** A shift must be this large, as a ratio and as a gap, to be worth a person's time. */
type Rule = { minCount: number; minRatio: number; minGap: number; alpha: number };

/** One odd day is often one odd player, unless it holds this many messages. */
const LONE_DAY_COUNT = 1_000;
/** Keeps the logarithm of a perfect day finite. */
const FLOOR = 0.05;

const DIVERGENCE: Rule = {
  minCount: 30,
  minRatio: 1.2,
  minGap: 0.5,
  alpha: FALSE_ALARMS.divergenceShift / METRICS.length,
};
const LATENCY: Record<"p50" | "p99", Rule> = {
  p50: { minCount: 30, minRatio: 1.2, minGap: 0.5, alpha: FALSE_ALARMS.latencyShift / 2 },
  p99: { minCount: 500, minRatio: 1.5, minGap: 2, alpha: FALSE_ALARMS.latencyShift / 2 },
};

type Shift = Span & Pick<ShiftFinding, "from" | "to" | "usual" | "shifted">;

/** The lower of the two middle values, so that one spike cannot carry a window of two days. */
function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]!;
}

function findShift(all: Day[], rule: Rule): Shift | undefined {
  const days = all.filter((day) => day.count >= rule.minCount);
  const usualCount = median(days.map((day) => day.count));
  const found = findLevelShift(
    days.map(({ value, count }) => ({ value: Math.log(value + FLOOR), weight: Math.min(count, usualCount) })),
  );
  if (!found || found.p > rule.alpha) return undefined;

  const inside = days.slice(found.from, found.to);
  const [first, last] = [inside[0]!, inside.at(-1)!];
  if (inside.length === 1 && first.count < LONE_DAY_COUNT) return undefined;
  const shifted = median(inside.map((day) => day.value));
  const usual = median(days.filter((day) => !inside.includes(day)).map((day) => day.value));
  const [low, high] = [Math.min(usual, shifted), Math.max(usual, shifted)];
  if (high < low * rule.minRatio || high - low < rule.minGap) return undefined;

  const lasts = found.to === days.length;
  return {
    start: first.start,
    end: lasts ? all.at(-1)!.end : last.end,
    from: first.bucket,
    to: lasts ? null : last.bucket,
    usual,
    shifted,
  };
}

// Shifts are looked for among days, not hours.

/** At most one: in p99, or else in p50. */
export function findLatencyShifts({ unit }: Period, { trend }: LatencySummary): ShiftFinding[] {
  for (const percentile of unit === "day" ? (["p99", "p50"] as const) : []) {
    const shift = findShift(
      trend.map((day) => ({ ...day, value: day[percentile] ?? 0 })),
      LATENCY[percentile],
    );
    if (!shift) continue;
    const { from, to, usual, shifted } = shift;
    return [{ kind: "latencyShift", share: null, percentile, from, to, usual, shifted }];
  }
  return [];
}

/** `excess` is the squared error of the worse days beyond the level of the better ones. `step` is the change in bias. */
export type DivergenceShift = Shift & { metric: Metric; excess: number; step: number };

function findDivergenceShift(trend: TrendPoint[], metric: Metric): DivergenceShift | undefined {
  const shift = findShift(
    trend.map((day) => ({ ...day, count: day.metrics[metric].pairs, value: day.metrics[metric].mae ?? 0 })),
    DIVERGENCE,
  );
  if (!shift) return undefined;

  const side = (inside: boolean): { pairs: number; bias: number; square: number } => {
    const days = trend
      .filter((day) => (day.start >= shift.start && day.start < shift.end) === inside)
      .map((day) => day.metrics[metric]);
    const pairs = days.reduce((sum, day) => sum + day.pairs, 0);
    return {
      pairs,
      bias: days.reduce((sum, day) => sum + day.pairs * (day.bias ?? 0), 0) / pairs,
      square: days.reduce((sum, day) => sum + day.pairs * (day.rmse ?? 0) ** 2, 0) / pairs,
    };
  };
  const [inside, outside] = [side(true), side(false)];
  const worse = inside.square > outside.square ? inside : outside;
  return {
    ...shift,
    metric,
    excess: worse.pairs * Math.abs(inside.square - outside.square),
    step: inside.bias - outside.bias,
  };
}

/** At most one in each metric. */
export function findDivergenceShifts({ unit }: Period, trend: TrendPoint[]): DivergenceShift[] {
  return unit === "day" ? METRICS.flatMap((metric) => findDivergenceShift(trend, metric) ?? []) : [];
}
