import { setTimeout as sleep } from "node:timers/promises";
import { median } from "d3-array";
import { type Bench, duration, type Line, times } from "@/bench/bench";
import type { Answers } from "@/bench/direct-sql";
import type { Site } from "@/bench/site";
import {
  composedViews,
  datedViews,
  filteredViews,
  LIKE_FOR_LIKE,
  otherViews,
  playerViews,
} from "@/bench/views";
import { viewHref } from "@/lib/view";

/** The times of each group's requests. `fresh` ones found nothing in any cache, and `open` ones came from a page left open. */
export type Timings = Record<"fresh" | "open" | "unseen" | "other" | "cold", Record<string, number[]>>;

const FRESH_ROUNDS = 2;
/** Long enough to meet two syncs. */
const OPEN_REQUESTS = 20;
const OPEN_REST_MS = 400;

/** Views that nobody has asked for, against the unfiltered SQL. */
const UNSEEN = {
  "/agreement, any filter, until its figures": { views: filteredViews, baseline: "agreement", target: 100 },
  "/agreement, any dates, until its figures": { views: datedViews, baseline: "agreement", target: 100 },
};

async function timeEach(
  time: Site["time"],
  groups: Record<string, string[]>,
): Promise<Record<string, number[]>> {
  const timings: Record<string, number[]> = {};
  for (const [name, paths] of Object.entries(groups)) {
    timings[name] = [];
    for (const path of paths) timings[name].push(await time(path));
  }
  return timings;
}

/** A round takes so long that the server has stopped renewing a page before it is asked for again. */
async function timeFresh(site: Site): Promise<Record<string, number[]>> {
  const timings: Record<string, number[]> = {};
  for (let round = 0; round < FRESH_ROUNDS; round++) {
    for (const [name, { path }] of Object.entries(LIKE_FOR_LIKE)) {
      await site.nextSync();
      timings[name] = [...(timings[name] ?? []), await site.time(path)];
    }
  }
  return timings;
}

async function timeOpen(site: Site): Promise<Record<string, number[]>> {
  const timings: Record<string, number[]> = {};
  for (const [name, { path }] of Object.entries(LIKE_FOR_LIKE).filter(([, { open }]) => open)) {
    await site.time(path);
    timings[name] = [];
    for (let left = OPEN_REQUESTS; left > 0; left--)
      timings[name].push(await sleep(OPEN_REST_MS).then(() => site.time(path)));
  }
  return timings;
}

export async function timePages(
  bench: Bench,
  site: Site,
  evidence: Record<string, string[]>,
): Promise<Timings> {
  const other = { ...composedViews(bench.seed), ...(await playerViews(bench)), ...otherViews(), ...evidence };
  const unseen = Object.entries(UNSEEN).map(([name, { views }]) => [name, views("/agreement", bench.seed)]);
  // Loads and compiles each route's code, on views that are not timed below.
  const paths = [...Object.values(LIKE_FOR_LIKE).map(({ path }) => path), ...Object.values(other).flat()];
  const routes = new Map(
    paths.map((path) => [path.replace(/\?.*|[0-9a-f-]{36}/g, ""), path.replace(/\?.*/, "")]),
  );
  const warming = [...routes.values()].map((route) =>
    viewHref(
      route,
      route === "/status" ? {} : { range: "7d" },
      route.endsWith("explore") ? { measure: "mae" } : {},
    ),
  );
  return {
    cold: await timeEach(site.time, { "A route's very first request after a start": warming }),
    fresh: await timeFresh(site),
    unseen: await timeEach(site.timeToAnswer, Object.fromEntries(unseen)),
    other: await timeEach(site.time, other),
    open: await timeOpen(site),
  };
}

function measured(ms: number[]): string {
  return `${duration(median(ms) ?? 0)}, slowest of ${ms.length} ${duration(Math.max(...ms))}`;
}

export function pageLines({ fresh, open, unseen, other, cold }: Timings, direct: Answers): Line[] {
  const against = (
    name: string,
    ms: number[],
    { baseline, target }: { baseline: string; target: number },
  ): Line => {
    const ratio = (direct.ms[baseline] ?? Number.NaN) / (median(ms) ?? 0);
    return {
      name: `${name}, against direct SQL (${duration(direct.ms[baseline] ?? Number.NaN)})`,
      measured: measured(ms),
      against: times(ratio),
      target: times(target),
      met: ratio >= target,
    };
  };
  return [
    ...Object.entries(LIKE_FOR_LIKE).flatMap(([name, page]) => [
      against(`${name}, worked out afresh`, fresh[name] ?? [], page),
      ...(open[name] ? [against(`${name}, left open`, open[name], page)] : []),
    ]),
    ...Object.entries(UNSEEN).map(([name, group]) => against(name, unseen[name] ?? [], group)),
    ...Object.entries({ ...other, ...cold }).map(([name, ms]) => ({ name, measured: measured(ms) })),
  ];
}
