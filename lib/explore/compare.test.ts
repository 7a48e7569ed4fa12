import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { PLAYER_GROUPS } from "@/lib/stats/moments";
import { estimateCell } from "./cells";
import { compareRows, FALSE_CLAIMS } from "./compare";
import { MEASURES } from "./measures";

const uniform = randomLcg(7);
const normal = randomNormal.source(uniform)();
const pick = (values) => values[Math.floor(uniform() * values.length)];

/** A simulated player's sums over so many messages. `trait` is theirs in every row, and `lift` is a planted effect. */
const PLAY = {
  mae: (messages, trait, lift) => ({
    pairs: messages,
    absolute: Math.round(messages * 200 * lift * Math.exp(0.7 * trait + normal() / Math.sqrt(4 * messages))),
  }),
  bias: (messages, trait) => ({
    pairs: messages,
    difference: Math.round(messages * 200 * (trait + normal() / Math.sqrt(messages))),
  }),
  messages_per_session: (messages, trait) => ({
    top: messages,
    bottom: Math.ceil(messages / (8 * Math.exp(0.4 * trait))),
  }),
  churn: (_messages, trait) => ({ cases: Number(trait > 1.9), trials: 1 }),
  p99: (messages, trait) => ({
    cases: Math.floor(0.01 * messages * Math.exp(0.5 * trait) + uniform()),
    trials: messages,
  }),
};

/** Groups of uneven size and very uneven activity. With `shared`, a player is in several, as with hours. */
function claims(name, { players, groups, shared, lift = 1 }) {
  const cells = Array.from({ length: groups }, () => ({ key: [], players: 0, groups: new Map() }));
  for (let player = 0; player < players; player++) {
    const [trait, activity, group] = [
      normal(),
      Math.exp(3 + 1.3 * normal()),
      Math.floor(uniform() * PLAYER_GROUPS),
    ];
    for (const row of new Set(
      Array.from({ length: shared ? 3 : 1 }, () => Math.floor(groups * uniform() ** 1.5)),
    )) {
      const [cell, own] = [
        cells[row],
        PLAY[name](Math.ceil(activity * (0.5 + uniform())), trait, row === 0 ? lift : 1),
      ];
      const sums = cell.groups.get(group);
      for (const each in sums) own[each] += sums[each];
      cell.groups.set(group, own);
      cell.players++;
    }
  }
  const rows = cells
    .filter((cell) => cell.players > 0)
    .map((cell) => ({ ...estimateCell(MEASURES[name], cell), cell }));
  return (compareRows(MEASURES[name], rows, players).p ?? 1) < FALSE_CLAIMS;
}

const shareOf = (runs, run) => Array.from({ length: runs }, run).filter(Boolean).length / runs;
const RUNS = Number(process.env.EXPLORE_RUNS ?? 200);

test("with no real difference, at most 5% of views claim one", () => {
  const rates = Object.keys(PLAY).map((name) =>
    shareOf(RUNS, () => {
      const groups = pick([2, 3, 6, 12, 24]);
      return claims(name, { players: groups * pick([45, 100]), groups, shared: uniform() < 0.5 });
    }),
  );
  if (process.env.EXPLORE_RUNS) console.log(Object.keys(PLAY), rates);
  expect(rates.reduce((sum, rate) => sum + rate) / rates.length).toBeLessThan(FALSE_CLAIMS);
  expect(Math.max(...rates)).toBeLessThan(1.5 * FALSE_CLAIMS);
});

test("a gap that is 60% wider in one group of six is nearly always found", () => {
  expect(
    shareOf(40, () => claims("mae", { players: 1500, groups: 6, shared: false, lift: 1.6 })),
  ).toBeGreaterThan(0.75);
});
