import { range, tickStep } from "d3-array";
import type { ChapterStays, Stays } from "@/lib/journeys/report";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { type Curve, type Durations, kaplanMeier, logRank, medianOf, survivalAt } from "@/lib/stats/survival";

/** One group's stays in one chapter, in days. */
export type StaySums = { chapter: number; label: string; leftOut: number; durations: Durations };

const CURVE_STEPS = 50;

/** Below this many events the log-rank statistic is far from normal. */
const MIN_EVENTS = 10;

function pooled(rows: StaySums[]): Durations {
  if (rows.length === 1) return rows[0]!.durations;
  const all = (list: keyof Durations): Float64Array =>
    Float64Array.from(rows.flatMap(({ durations }) => [...durations[list]])).sort();
  return { events: all("events"), censored: all("censored"), entries: all("entries") };
}

function sizeOf({ events, censored }: Durations): number {
  return events.length + censored.length;
}

function staysOf(durations: Durations, curve: Curve, days: number[]): Stays {
  const { median, low, high } = medianOf(curve);
  return {
    entered: sizeOf(durations),
    advanced: durations.events.length,
    medianDays: median,
    reason:
      median !== null ? null : sizeOf(durations) === 0 ? "nobody entered" : "fewer than half have advanced",
    medianInterval: [low, high],
    curve: days.map((day) => survivalAt(curve, day)),
  };
}

/** `labels` are the groups to show, of those in `split`. Verdicts wait until all comparisons are known. */
export function chapterStays(
  chapter: number,
  all: StaySums[],
  split: StaySums[],
  labels: string[],
): ChapterStays {
  const [whole, parts] = [all, split].map((rows) => rows.filter((row) => row.chapter === chapter)) as [
    StaySums[],
    StaySums[],
  ];
  const [durations, together] = [pooled(whole), pooled(parts)];
  const curve = kaplanMeier(durations);
  const step = tickStep(0, curve.last, CURVE_STEPS);
  const days =
    curve.last > 0
      ? range(Math.ceil(curve.last / step) + 1).map((index) => Number((index * step).toPrecision(12)))
      : [];
  return {
    chapter,
    ...staysOf(durations, curve, days),
    leftOut: whole.reduce((total, { leftOut }) => total + leftOut, 0),
    days,
    groups: labels.flatMap((group) => {
      const own = parts.find(({ label }) => label === group)?.durations;
      if (!own || sizeOf(own) === 0) return [];
      const smaller = Math.min(sizeOf(own), sizeOf(together) - sizeOf(own));
      const expected = (together.events.length * smaller) / sizeOf(together);
      const test = smaller >= MIN_PLAYERS && expected >= MIN_EVENTS ? logRank(own, together) : null;
      const verdict = test && (test.z > 0 ? "sooner" : "later");
      return { group, ...staysOf(own, kaplanMeier(own), days), p: test?.p ?? null, verdict };
    }),
  };
}
