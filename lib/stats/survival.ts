import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { bisectRight } from "d3-array";
import type { Interval } from "@/lib/stats/estimate";

/**
 * Times to an event, each list in rising order. Those `censored` had had none by their time. Whoever came under
 * observation after time 0 has that time in `entries`, and is at risk only after it.
 */
export type Durations = Record<"events" | "censored" | "entries", Float64Array>;

/** The share without the event, from each of `times` on. Nobody was observed beyond `last`. */
export type Curve = Record<"times" | "shares" | "variances", number[]> & { last: number };

const Z = normalQuantile(0.975, 0, 1);

/** A product that is one half exactly can come out a hair above it. */
const HALF = 0.5 + 1e-12;

/** Counts the times below, or up to, each of a rising series of times. */
function counter(times: Float64Array, inclusive = false): (time: number) => number {
  let count = 0;
  return (time) => {
    while (count < times.length && (times[count]! < time || (inclusive && times[count] === time))) count++;
    return count;
  };
}

/** Those at risk, and the events among them, at each of a rising series of times. */
function riskSets({
  events,
  censored,
  entries,
}: Durations): (time: number) => [atRisk: number, events: number] {
  const [before, upTo, lost, entered] = [
    counter(events),
    counter(events, true),
    counter(censored),
    counter(entries),
  ];
  const fromTheStart = events.length + censored.length - entries.length;
  return (time) => [fromTheStart + entered(time) - before(time) - lost(time), upTo(time) - before(time)];
}

/** The Kaplan–Meier estimate. `variances` are Greenwood's sums, the variance of the share's logarithm. */
export function kaplanMeier(durations: Durations): Curve {
  const { events, censored } = durations;
  const last = Math.max(events.at(-1) ?? 0, censored.at(-1) ?? 0);
  const curve: Curve = { times: [], shares: [], variances: [], last };
  const riskAt = riskSets(durations);
  let [share, variance] = [1, 0];
  for (const time of events) {
    if (time === curve.times.at(-1)) continue;
    const [atRisk, happened] = riskAt(time);
    share *= 1 - happened / atRisk;
    variance += happened / (atRisk * (atRisk - happened));
    curve.times.push(time);
    curve.shares.push(share);
    curve.variances.push(variance);
  }
  return curve;
}

/** Greenwood's 95% band on the log-log scale, which keeps it within 0 and 1. */
function band(share: number, variance: number): Interval {
  if (share === 0 || share === 1) return [share, share];
  const power = Math.exp((Z * Math.sqrt(variance)) / -Math.log(share));
  return [share ** power, share ** (1 / power)];
}

/** Null beyond the last observation, unless nobody is left. */
export function survivalAt(
  { times, shares, variances, last }: Curve,
  time: number,
): { share: number; band: Interval } | null {
  const step = bisectRight(times, time) - 1;
  const share = shares[step] ?? 1;
  return time > last && share > 0 ? null : { share, band: band(share, variances[step] ?? 0) };
}

/** The first time at which the curve is at or below one half, and the same for its band's edges. Null for never. */
export function medianOf({
  times,
  shares,
  variances,
}: Curve): Record<"median" | "low" | "high", number | null> {
  const first = (height: (share: number, step: number) => number): number | null =>
    times[shares.findIndex((share, step) => height(share, step) <= HALF)] ?? null;
  const edge = (side: 0 | 1): number | null => first((share, step) => band(share, variances[step]!)[side]);
  return { median: first((share) => share), low: edge(0), high: edge(1) };
}

/** The log-rank test of a group against the rest of `all`, which includes it. `z` is above 0 if its events come sooner. */
export function logRank(group: Durations, all: Durations): { z: number; p: number } {
  const [ofGroup, ofAll] = [riskSets(group), riskSets(all)];
  let [excess, variance, previous] = [0, 0, Number.NaN];
  for (const time of all.events) {
    if (time === previous) continue;
    previous = time;
    const [[own, ownEvents], [atRisk, events]] = [ofGroup(time), ofAll(time)];
    const part = own / atRisk;
    excess += ownEvents - events * part;
    if (atRisk > 1) variance += (events * part * (1 - part) * (atRisk - events)) / (atRisk - 1);
  }
  const z = variance > 0 ? excess / Math.sqrt(variance) : 0;
  return { z, p: 2 * normalCdf(-Math.abs(z), 0, 1) };
}
