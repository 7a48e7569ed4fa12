import { median } from "d3-array";
import { type Bench, duration, type Line, times } from "@/bench/bench";
import type { Answers } from "@/bench/direct-sql";
import type { Site } from "@/bench/site";
import { arbitraryViews, otherViews, playerViews, presetViews } from "@/bench/views";
import { RANGES, viewHref } from "@/lib/view";

/** Of the first request for each of a group's views. */
export type Timing = { views: number; median: number; slowest: number };
export type Timings = {
  own: Record<string, Timing>;
  players: Record<string, Timing>;
  other: Record<string, Timing>;
};

const PLAYER_PAGE_MS = 100;

/** What each page is timed against, and how many times faster it should be than direct SQL and than DuckDB. */
const TARGETS: Record<string, { baseline: string; direct: number; duckDb?: number }> = {
  "/agreement": { baseline: "agreement", direct: 200, duckDb: 4 },
  "/latency": { baseline: "latency", direct: 200, duckDb: 4 },
  "/agreement, from and to": { baseline: "agreement", direct: 60, duckDb: 1 },
  "/latency, from and to": { baseline: "latency", direct: 60, duckDb: 1 },
  "/population": { baseline: "population", direct: 15 },
  "/cohorts/2": { baseline: "cohorts", direct: 25 },
};

async function timeGroups(site: Site, groups: Record<string, string[]>): Promise<Record<string, Timing>> {
  const timings: Record<string, Timing> = {};
  for (const [name, paths] of Object.entries(groups)) {
    const all: number[] = [];
    for (const path of paths) all.push(await site.time(path));
    timings[name] = { views: all.length, median: median(all) ?? 0, slowest: Math.max(...all) };
  }
  return timings;
}

export async function timePages(
  bench: Bench,
  site: Site,
  evidence: Record<string, string[]>,
): Promise<Timings> {
  const own = await timeGroups(site, {
    "/agreement": presetViews("/agreement"),
    "/latency": presetViews("/latency"),
    "/agreement, from and to": arbitraryViews("/agreement", bench.seed),
    "/latency, from and to": arbitraryViews("/latency", bench.seed),
    "/population": presetViews("/population"),
    "/cohorts/2": RANGES.map((range) => viewHref("/cohorts/2", { range })),
  });
  return {
    own,
    players: await timeGroups(site, await playerViews(bench)),
    other: await timeGroups(site, { ...otherViews(), ...evidence }),
  };
}

function measured({ views, median, slowest }: Timing): string {
  return `${duration(median)}, slowest of ${views} ${duration(slowest)}`;
}

/** A target counts as met only if the slowest view meets it. */
export function pageLines({ own, players, other }: Timings, direct: Answers, duckDb: Answers): Line[] {
  const against = (name: string, timing: Timing, rival: string, ms = Number.NaN, target = 1): Line => ({
    name: `${name}, against ${rival} (${duration(ms)})`,
    measured: measured(timing),
    against: `${times(ms / timing.median)}, slowest ${times(ms / timing.slowest)}`,
    target: times(target),
    met: ms / timing.slowest >= target,
  });
  const within =
    (limit: number, target: string) =>
    ([name, timing]: [string, Timing]): Line => ({
      name,
      measured: measured(timing),
      target,
      met: timing.slowest <= limit,
    });
  const allowance = 2 * (own["/agreement"]?.slowest ?? 0);

  return [
    ...Object.entries(TARGETS).flatMap(([name, target]) => {
      const timing = own[name] as Timing;
      const line = against(name, timing, "direct SQL", direct.msByPage[target.baseline], target.direct);
      return target.duckDb
        ? [line, against(name, timing, "DuckDB", duckDb.msByPage[target.baseline], target.duckDb)]
        : [line];
    }),
    ...Object.entries(players).map(within(PLAYER_PAGE_MS, duration(PLAYER_PAGE_MS))),
    ...Object.entries(other).map(within(allowance, "2× /agreement")),
  ];
}
