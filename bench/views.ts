import { randomInt, randomLcg } from "d3-random";
import type { Bench } from "@/bench/bench";
import { CHAPTERS, METRICS } from "@/lib/game";
import { DAY_MS } from "@/lib/time/units";
import { RANGES, viewHref } from "@/lib/view";

const CHAPTER_CHOICES = [undefined, ...CHAPTERS];
const COHORT_CHOICES = [undefined, "control", "bayesian_phase2", "unassigned"];
const ARBITRARY_RANGES = 24;

/** Every preset range with every chapter and cohort. */
export function presetViews(path: string): string[] {
  return RANGES.flatMap((range) =>
    CHAPTER_CHOICES.flatMap((chapter) =>
      COHORT_CHOICES.map((cohort) => viewHref(path, { range, chapter, cohort })),
    ),
  );
}

/** Seeded ranges of days in each metric in turn, and the two hardest: nearly everything, and two old days by the hour. */
export function arbitraryViews(path: string, seed: number): string[] {
  const daysAgo = randomInt.source(randomLcg(seed))(90);
  const drawn = Array.from({ length: ARBITRARY_RANGES }, () => [daysAgo(), daysAgo()]);
  const day = (ago: number): string => new Date(Date.now() - ago * DAY_MS).toISOString().slice(0, 10);
  return [[88, 1], [41, 40], ...drawn].map((ends, index) =>
    viewHref(path, {
      from: day(Math.max(...ends)),
      to: day(Math.min(...ends)),
      metric: path === "/agreement" ? METRICS[(index + 1) % METRICS.length] : undefined,
    }),
  );
}

function withRanges(path: string, query: Record<string, string | number> = {}): string[] {
  return RANGES.map((range) => viewHref(path, { range }, query));
}

/** The pages that have a target of 100 ms of their own, by name. */
export async function playerViews({ game }: Bench): Promise<Record<string, string[]>> {
  const ids = await game.query(`
    (select user_id from bayesian_states order by (state_json #>> '{meta,total_messages}')::int desc limit 1)
    union all (select user_id from bayesian_states order by user_id limit 8)`);
  const [longest = "", ...others] = ids.map(({ user_id }) => `/players/${user_id}`);
  return {
    "/players": [
      ...withRanges("/players", { sort: "mae" }),
      ...withRanges("/players", { threshold: "premature" }),
      ...["q=3fa", "mood=anxious&sort=tension", "tension=high&page=40", "safety=over&chapter=2"].map(
        (query) => `/players?${query}`,
      ),
    ],
    "/players/<uuid>": others,
    "/players/<uuid>, the longest history": METRICS.map((metric) => viewHref(longest, { metric })),
  };
}

/** Every other page, API report and drill-down, by name. */
export function otherViews(): Record<string, string[]> {
  const reports = ["agreement", "latency", "population", "overview"].flatMap((name) =>
    withRanges(`/api/v1/reports/${name}`),
  );
  return {
    "/": withRanges("/"),
    "/agreement, compared": withRanges("/agreement", { compare: "previous" }),
    "/messages": [
      ...withRanges("/messages", { show: "pairs", cohort: "control", chapter: 1 }),
      ...withRanges("/messages", { show: "scores", deterministic: 52, bayesian: 50 }),
      ...withRanges("/messages", { show: "difference", difference: 10 }),
      ...withRanges("/messages", { show: "latency", least: 300 }),
    ],
    "/gates": [...withRanges("/gates"), ...[1, 2, 3, 4].map((gate) => `/gates/${gate}`)],
    "/cohorts, /reviews, /notes, /alerts, /health, /settings": [
      "/cohorts",
      "/reviews",
      "/notes",
      "/alerts",
      "/health",
      "/settings",
    ],
    "API reports": [
      ...reports,
      ...["rollout/2", "gate/1", "gate/2", "health"].map((name) => `/api/v1/reports/${name}`),
      "/api/v1/metrics",
    ],
  };
}
