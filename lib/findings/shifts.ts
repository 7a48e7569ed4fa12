import { greatest, sum } from "d3-array";
import type { TrendPoint } from "@/lib/agreement/report";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { Course, ShiftFinding } from "@/lib/findings/finding";
import { METRICS, type Metric } from "@/lib/game";
import type { LatencySummary } from "@/lib/latency/report";
import { findLevels } from "@/lib/stats/level-shift";
import {
  type Bucket,
  type Clock,
  dayOf,
  localTime,
  type Period,
  resolvePeriod,
  type Span,
} from "@/lib/time/period";
import { MAX_RANGE_DAYS } from "@/lib/view";

// Shifts are looked for among days, not hours.

type Day = Bucket & { count: number; value: number };

/** A shift must be this large, as a ratio and as a gap, to be worth a person's time. */
type Rule = { minCount: number; minRatio: number; minGap: number; alpha: number };

/** One odd day is often one odd player, unless it holds this many messages. */
const LONE_DAY_COUNT = 1_000;
/** Keeps the logarithm of a perfect day finite. */
const FLOOR = 0.05;
const SURROUNDING_DAYS = 14;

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

/** A period with two weeks on either side, which tell what is usual, and when an incident really began and ended. */
export function surroundings(period: Period, clock: Clock): Period {
  const length = localTime(period.end, clock.timeZone).diff(
    localTime(period.start, clock.timeZone),
    "days",
  ).days;
  const days = Math.max(0, Math.min(SURROUNDING_DAYS, Math.floor((MAX_RANGE_DAYS - length) / 2) - 1));
  const moved = (at: number, by: number): number =>
    localTime(at, clock.timeZone).plus({ days: by }).toMillis();
  const [from, to] = [moved(period.start, -days), moved(period.end - 1, days)].map((at) =>
    dayOf(at, clock.timeZone),
  );
  return { ...resolvePeriod({ from, to }, clock), unit: "day" };
}

/** `usualDays` are those that it is set against. */
type Shift = Span & Course & { usualDays: Span[] };

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The lower of the two middle values, so that one spike cannot carry a window of two days. */
function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]!;
}

/** Those that reach into `period`, the earliest first. */
function findShifts(all: Day[], period: Span, rule: Rule): Shift[] {
  const days = all.filter((day) => day.count >= rule.minCount);
  if (days.length === 0) return [];
  const usualCount = median(days.map((day) => day.count));
  const series = days.map(({ value, count }) => ({
    value: Math.log(value + FLOOR),
    weight: Math.min(count, usualCount),
  }));
  const levelOf = (some: Day[]): number => median(some.map((day) => day.value));
  const differ = (a: Day[], b: Day[]): boolean => {
    const [low, high] = [levelOf(a), levelOf(b)].sort((x, y) => x - y) as [number, number];
    return high >= low * rule.minRatio && high - low >= rule.minGap;
  };
  const runs: Day[][] = [];
  for (const run of findLevels(series, rule.alpha).map(({ from, to }) => days.slice(from, to))) {
    const last = runs.at(-1);
    if (last && (!differ(last, run) || (run.length === 1 && run[0]!.count < LONE_DAY_COUNT)))
      last.push(...run);
    else runs.push(run);
  }
  if (runs.length > 1 && runs[0]!.length === 1 && runs[0]![0]!.count < LONE_DAY_COUNT) runs.shift();

  // The usual level is the one that most days have.
  const usualDays = greatest(
    runs.map((run) => runs.filter((other) => !differ(run, other)).flat()),
    (some) => some.length,
  )!;
  const shiftOf = (inside: Day[], outside: Day[]): Shift => {
    const [first, last] = [inside[0]!, inside.at(-1)!];
    const lasts = last === days.at(-1);
    return {
      start: first.start,
      end: lasts ? all.at(-1)!.end : last.end,
      from: first.bucket,
      to: lasts ? null : last.bucket,
      seenUntil: all.at(-1)!.partial ? null : all.at(-1)!.bucket,
      usual: levelOf(outside),
      shifted: levelOf(inside),
      usualDays: outside,
    };
  };
  return runs.flatMap((run, index) => {
    if (!differ(run, usualDays)) return [];
    if (index > 0) return [shiftOf(run, usualDays)].filter((shift) => overlaps(shift, period));
    // Nothing is known of the days before the first run, so what happened is the step from it to the usual level.
    const step = shiftOf(days.slice(days.indexOf(usualDays[0]!)), run);
    return step.start > period.start && step.start < period.end ? [step] : [];
  });
}

const courseOf = ({ from, to, seenUntil, usual, shifted }: Course): Course => ({
  from,
  to,
  seenUntil,
  usual,
  shifted,
});

/** In p99, and in p50 on other days. `trend` holds the days of the period's `surroundings`. */
export function findLatencyShifts(period: Span, trend: LatencySummary["trend"]): ShiftFinding[] {
  const [tail, middle] = (["p99", "p50"] as const).map((percentile) =>
    findShifts(
      trend.map((day) => ({ ...day, value: day[percentile] ?? 0 })),
      period,
      LATENCY[percentile],
    ).map((shift) => ({ ...shift, percentile })),
  );
  return [...tail!, ...middle!.filter((shift) => !tail!.some((other) => overlaps(shift, other)))]
    .sort((a, b) => a.start - b.start)
    .map((shift) => ({
      kind: "latencyShift",
      share: null,
      percentile: shift.percentile,
      ...courseOf(shift),
    }));
}

/** `excess` is the squared error of the period's worse days beyond the level of the better ones. `step` is the change in bias. */
export type DivergenceShift = Span & Course & { metric: Metric; excess: number; step: number };

export function findDivergenceShifts(period: Span, trend: TrendPoint[]): DivergenceShift[] {
  return METRICS.flatMap((metric) => {
    const days = trend.map((day) => ({
      ...day,
      count: day.metrics[metric].pairs,
      value: day.metrics[metric].mae ?? 0,
    }));
    const side = (spans: Span[]): { pairsInPeriod: number; bias: number; square: number } => {
      const some = days.filter((day) => spans.some((span) => overlaps(day, span)));
      const mean = (value: (day: TrendPoint["metrics"][Metric]) => number): number =>
        sum(some, (day) => day.count * value(day.metrics[metric])) / sum(some, ({ count }) => count);
      return {
        pairsInPeriod: sum(some, (day) => (overlaps(day, period) ? day.count : 0)),
        bias: mean(({ bias }) => bias ?? 0),
        square: mean(({ rmse }) => (rmse ?? 0) ** 2),
      };
    };
    return findShifts(days, period, DIVERGENCE).map(({ usualDays, ...shift }) => {
      const [inside, outside] = [side([shift]), side(usualDays)];
      const worse = inside.square > outside.square ? inside : outside;
      const excess = worse.pairsInPeriod * Math.abs(inside.square - outside.square);
      return { ...shift, metric, excess, step: inside.bias - outside.bias };
    });
  });
}
