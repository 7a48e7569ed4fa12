import { extent, nice, range, ticks } from "d3-array";
import type { Axis } from "@/components/charts/types";
import { type FormatName, formatTick } from "@/lib/format";
import type { Interval } from "@/lib/stats/estimate";

type Values = (number | null | undefined)[];

/** The span of the values, widened where they are all alike. It reaches zero only if they do. */
export function spanOf(values: Values): Interval {
  const [low = 0, high = 1] = extent(values, (value) => (Number.isFinite(value) ? value : null));
  if (low < high) return [low, high];
  return low === 0 ? [0, 1] : [low - Math.abs(low) / 10, high + Math.abs(high) / 10];
}

export function exactAxis(domain: Interval, format: FormatName, tickCount = 6): Axis {
  return {
    domain,
    ticks: ticks(...domain, tickCount).filter((tick) => format !== "count" || Number.isInteger(tick)),
    tickLabel: (value) => formatTick(format, value),
  };
}

/** An axis that ends on round numbers. */
export function linearAxis(values: Values, format: FormatName, tickCount = 4): Axis {
  return exactAxis(nice(...spanOf(values), tickCount), format, tickCount);
}

export function logAxis(values: Values, format: FormatName): Axis {
  const [low, high] = spanOf(values.filter((value) => Number(value) > 0));
  const domain: Interval = [low > 0 ? low : high / 10, high];
  const [first, last] = [Math.floor(Math.log10(domain[0])), Math.ceil(Math.log10(high))];
  const steps = high / domain[0] > 300 ? [1] : [1, 2, 5];
  const round = range(first, last + 1).flatMap((power) => steps.map((step) => Number(`${step}e${power}`)));
  const inside = round.filter((tick) => tick >= domain[0] && tick <= high);
  const axis = exactAxis(domain, format, 4);
  return { ...axis, ticks: inside.length >= 2 ? inside : axis.ticks, log: true };
}

/** At most `count` of the items, evenly spaced. */
export function sample<Item>(items: Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, index) => index % step === 0);
}

export function contains([low, high]: Interval, value: number): boolean {
  return value >= low && value <= high;
}

export function middle([low, high]: Interval): number {
  return (low + high) / 2;
}
