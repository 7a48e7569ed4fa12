import { setTimeout as sleep } from "node:timers/promises";
import { median } from "d3-array";
import { type Bench, duration, type Line, times } from "@/bench/bench";
import type { Answers } from "@/bench/direct-sql";
import type { Site } from "@/bench/site";
import { arbitraryViews, otherViews, playerViews, presetViews } from "@/bench/views";
import { METRICS } from "@/lib/game";
import { viewHref } from "@/lib/view";

/**
 * `first` holds each view's first request. No report is cached, so asking again only tells a slow view from a
 * request that met a pause: `slowestView` is the time of the slowest view in its best round.
 */
export type Timing = { first: number[]; median: number; slowestView: number };
export type Timings = Record<"cold" | "own" | "players" | "other", Record<string, Timing>>;

const ROUNDS = 3;
/** A rollout is measured once for each change of the summaries, so its requests are spaced a sync apart. */
const SYNC_TURN_MS = 5_000;
const PLAYER_PAGE_MS = 100;

/** What each page is timed against, and how many times faster it should be than direct SQL and than DuckDB. */
const TARGETS: Record<string, { baseline: string; direct: number; duckDb?: number }> = {
  "/agreement": { baseline: "agreement", direct: 200, duckDb: 4 },
  "/agreement, all 90 days by metric": { baseline: "agreement", direct: 200, duckDb: 4 },
  "/latency": { baseline: "latency", direct: 200, duckDb: 4 },
  "/agreement, from and to": { baseline: "agreement", direct: 60, duckDb: 1 },
  "/latency, from and to": { baseline: "latency", direct: 60, duckDb: 1 },
  "/population": { baseline: "population", direct: 15 },
  "/cohorts/2": { baseline: "cohorts", direct: 25 },
};

async function timeGroups(
  site: Site,
  groups: Record<string, string[]>,
  { restMs = 0, rounds = ROUNDS } = {},
): Promise<Record<string, Timing>> {
  const timings: Record<string, Timing> = {};
  for (const [name, paths] of Object.entries(groups)) {
    const first: number[] = [];
    const best = new Map<string, number>();
    for (let round = 0; round < rounds; round++) {
      for (const path of paths) {
        const ms = await sleep(restMs).then(() => site.time(path));
        if (round === 0) first.push(ms);
        best.set(path, Math.min(ms, best.get(path) ?? ms));
      }
    }
    timings[name] = { first, median: median(first) ?? 0, slowestView: Math.max(...best.values()) };
  }
  return timings;
}

export async function timePages(
  bench: Bench,
  site: Site,
  evidence: Record<string, string[]>,
): Promise<Timings> {
  const players = await playerViews(bench);
  const other = { ...otherViews(), ...evidence };
  // Loads and compiles each route's code, on views that are not timed below.
  const routes = [
    "/agreement",
    "/latency",
    "/population",
    "/cohorts/2",
    ...Object.values({ ...players, ...other }).flat(),
  ];
  const paths = new Set(
    routes.map((path) => path.replace(/\?.*/, "")).filter((path) => !path.startsWith("/players/")),
  );
  const [someone] = await bench.game.query(
    "select user_id from bayesian_states order by user_id desc limit 1",
  );
  const cold = await timeGroups(
    site,
    {
      "A route's very first request after a start": [...paths, `/players/${someone?.user_id}`].map((path) =>
        viewHref(path, { compare: "previous", chapter: 4 }),
      ),
    },
    { rounds: 1 },
  );
  const own = await timeGroups(site, {
    "/agreement": presetViews("/agreement"),
    "/agreement, all 90 days by metric": METRICS.map((metric) =>
      viewHref("/agreement", { range: "90d", metric }),
    ),
    "/latency": presetViews("/latency"),
    "/agreement, from and to": arbitraryViews("/agreement", bench.seed),
    "/latency, from and to": arbitraryViews("/latency", bench.seed),
    "/population": presetViews("/population"),
  });
  Object.assign(
    own,
    await timeGroups(
      site,
      { "/cohorts/2": Array(12).fill("/cohorts/2") },
      { restMs: SYNC_TURN_MS, rounds: 1 },
    ),
  );
  return { cold, own, players: await timeGroups(site, players), other: await timeGroups(site, other) };
}

function measured({ first, median, slowestView }: Timing, limit?: number): string {
  const requests = `${duration(median)}, slowest of ${first.length} ${duration(Math.max(...first))}`;
  if (limit === undefined) return requests;
  return `${requests}, ${first.filter((ms) => ms > limit).length} over; slowest view at its best ${duration(slowestView)}`;
}

function judge({ first, slowestView }: Timing, limit: number): Line["met"] {
  return Math.max(...first) <= limit || (slowestView <= limit && "but for pauses");
}

export function pageLines({ cold, own, players, other }: Timings, direct: Answers, duckDb: Answers): Line[] {
  const against = (name: string, timing: Timing, rival: string, ms = Number.NaN, target = 1): Line => ({
    name: `${name}, against ${rival} (${duration(ms)})`,
    measured: measured(timing, ms / target),
    against: `${times(ms / timing.median)}, slowest view ${times(ms / timing.slowestView)}`,
    target: times(target),
    met: judge(timing, ms / target),
  });
  const within =
    (limit: number, target: string) =>
    ([name, timing]: [string, Timing]): Line => ({
      name,
      measured: measured(timing, limit),
      target,
      met: judge(timing, limit),
    });
  const allowance = 2 * (own["/agreement, all 90 days by metric"]?.median ?? 0);

  return [
    ...Object.entries(TARGETS).flatMap(([name, target]) => {
      const timing = own[name] as Timing;
      const line = against(name, timing, "direct SQL", direct.msByPage[target.baseline], target.direct);
      return target.duckDb
        ? [line, against(name, timing, "DuckDB", duckDb.msByPage[target.baseline], target.duckDb)]
        : [line];
    }),
    ...Object.entries(players).map(within(PLAYER_PAGE_MS, duration(PLAYER_PAGE_MS))),
    ...Object.entries(cold).map(([name, timing]) => ({ name, measured: measured(timing) })),
    ...Object.entries(other).map(within(allowance, `${duration(allowance)}, twice the 90-day /agreement`)),
  ];
}
