import { randomInt, randomLcg } from "d3-random";
import type { Bench } from "@/bench/bench";
import { METRICS } from "@/lib/game";
import { DAY_MS } from "@/lib/time/units";
import { RANGES, viewHref } from "@/lib/view";

const DRAWN_VIEWS = 10;

/** `baseline` is a page or a query of the direct SQL, and `target` how many times faster to be. `open` pages are also timed left open. */
type Comparable = { path: string; baseline: string; target: number; open?: boolean };

const explore = (query: string): string => `/explore?range=90d&${query}`;
const TUNING = "tuning/trust-plus-three-in-chapter-three";
const SCENARIO = JSON.stringify({ adjustments: [{ metric: "trust", chapter: 3, offset: 3 }] });

/** Each asks what its baseline asks: all 90 days, unfiltered. */
export const LIKE_FOR_LIKE: Record<string, Comparable> = {
  "/agreement": { path: "/agreement?range=90d", baseline: "agreement", target: 250, open: true },
  "/latency": { path: "/latency?range=90d", baseline: "latency", target: 400, open: true },
  "/population": { path: "/population?range=90d", baseline: "population", target: 30, open: true },
  "/cohorts/2": { path: "/cohorts/2", baseline: "cohorts", target: 60, open: true },
  "/explore, gap by mood": {
    path: explore("measure=mae&by=mood"),
    baseline: "explore/gap-by-mood",
    target: 100,
    open: true,
  },
  "/explore, p99 by hour": {
    path: explore("measure=p99&by=hour"),
    baseline: "explore/latency-by-hour",
    target: 100,
  },
  "/explore, trust among tense players": {
    path: explore("measure=bias&metric=trust&by=chapter&tension=high"),
    baseline: "explore/trust-bias-by-chapter-among-tense-players",
    target: 100,
  },
  "/journeys": { path: "/journeys?range=90d", baseline: "journeys", target: 20 },
  "/tuning, a scenario": {
    path: viewHref("/tuning", { range: "90d", scenario: SCENARIO }),
    baseline: TUNING,
    target: 30,
  },
  "A fit, through the API": { path: "/api/v1/reports/tune?range=90d", baseline: TUNING, target: 3 },
};

const FILTERS = {
  chapter: ["1", "2", "3", "not:1", "2,3"],
  cohort: ["control", "bayesian_phase2", "unassigned"],
  experience: ["1-10", "51-200", "not:201+"],
  hour: ["3", "22,23,0,1"],
  weekday: ["monday", "not:saturday,sunday"],
  mood: ["anxious", "content", "not:playful"],
  pattern: ["responsive", "withdrawn"],
  tension: ["high"],
};

function picker(seed: number): <Item>(items: readonly Item[]) => Item {
  const random = randomInt.source(randomLcg(seed));
  return <Item>(items: readonly Item[]): Item => items[random(items.length)()] as Item;
}

/** All 90 days, under each kind of filter in turn, and then under two at once. */
export function filteredViews(path: string, seed: number): string[] {
  const [pick, kinds] = [picker(seed), Object.entries(FILTERS)];
  return Array.from({ length: DRAWN_VIEWS }, (_, index) => {
    const chosen = index < kinds.length ? kinds.slice(index, index + 1) : [pick(kinds), pick(kinds)];
    return viewHref(
      path,
      { range: "90d" },
      Object.fromEntries(chosen.map(([name, values]) => [name, pick(values)])),
    );
  });
}

/** Seeded ranges of days in each metric in turn, and the two hardest: nearly everything, and two old days by the hour. */
export function datedViews(path: string, seed: number): string[] {
  const daysAgo = randomInt.source(randomLcg(seed))(90);
  const drawn = Array.from({ length: DRAWN_VIEWS - 2 }, () => [daysAgo(), daysAgo()]);
  const day = (ago: number): string => new Date(Date.now() - ago * DAY_MS).toISOString().slice(0, 10);
  return [[88, 1], [41, 40], ...drawn].map((ends, index) =>
    viewHref(path, {
      from: day(Math.max(...ends)),
      to: day(Math.min(...ends)),
      metric: path === "/agreement" ? METRICS[(index + 1) % METRICS.length] : undefined,
    }),
  );
}

/** Seeded questions of 90 days that nothing was tuned to. */
export function composedViews(seed: number): Record<string, string[]> {
  const pick = picker(seed);
  const measures = [
    "messages",
    "players",
    "mae",
    "bias",
    "pearson",
    "premature",
    "p50",
    "p99",
    "messages_per_session",
  ];
  const ask = (path: string): string[] =>
    filteredViews(path, seed)
      .slice(0, DRAWN_VIEWS / 2)
      .map(
        (view) => `${view}&measure=${pick(measures)}&by=${pick([...Object.keys(FILTERS), "day", "vice"])}`,
      );
  return {
    "/explore, any question": ask("/explore"),
    "The same through the API": ask("/api/v1/reports/explore"),
  };
}

function withRanges(path: string, query: Record<string, string | number> = {}): string[] {
  return RANGES.map((range) => viewHref(path, { range }, query));
}

/** The list of players, and single players, by name. */
export async function playerViews({ game }: Bench): Promise<Record<string, string[]>> {
  const ids = await game.query(`
    (select user_id from bayesian_states order by (state_json #>> '{meta,total_messages}')::int desc limit 1)
    union all (select user_id from bayesian_states order by user_id limit 4)`);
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
    "/status": ["/status"],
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
      "/signals",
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
