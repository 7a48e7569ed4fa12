import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { compareOutcomes } from "@/lib/rollouts/measurement/outcomes";
import { LOG_OUTCOMES } from "@/lib/rollouts/results";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { judgeInterval } from "@/lib/verdict";
import { covariateSums, ratioSums } from "@/testing/sums";

const [DAYS, JOINERS_A_DAY] = [28, 100];
const SIZE = DAYS * JOINERS_A_DAY;

function outcomeSums({ messages, sessions, returns, playerDays, earlierRate, lastWholeDay }, players, arm) {
  const daily = players.map((player) => [messages[player], playerDays[player], earlierRate[player]]);
  const retention = (day) =>
    ratioSums(
      players
        .filter((player) => lastWholeDay[player] >= day)
        .map((player) => [(returns[player] >> day) & 1, 1]),
    );
  const ratios = {
    messages_per_session: ratioSums(players.map((player) => [messages[player], sessions[player]])),
    messages_per_day: ratioSums(daily),
    retention_d1: retention(1),
    retention_d7: retention(7),
  };
  return { arm, totals: { messages: ratios.messages_per_day.y }, ratios, earlierPace: covariateSums(daily) };
}

/** The outcomes on each of 28 days of simulated play, by players whose habits differ widely and last. */
function dailyLooks(seed: number, harm = { length: 1, visits: 1 }) {
  const random = randomLcg(seed);
  const noise = randomNormal.source(random)();
  const column = (fill = 0) => new Float64Array(SIZE).fill(fill);
  const sample = {
    ...{ messages: column(), sessions: column(), returns: column(), playerDays: column() },
    ...{ earlierRate: column(), lastWholeDay: column() },
  };
  const byArm = [[], []];
  const [visitChance, length] = [column(), column()];

  return Array.from({ length: DAYS }, (_, day) => {
    for (let player = day * JOINERS_A_DAY; player < (day + 1) * JOINERS_A_DAY; player++) {
      const arm = Number(random() < 0.5);
      const [visits, messages] = [Math.min(0.95, 0.2 * Math.exp(0.7 * noise())), 8 * Math.exp(0.4 * noise())];
      byArm[arm].push(player);
      sample.earlierRate[player] = random() < 0.7 ? visits * messages * 2 * random() : Number.NaN;
      visitChance[player] = visits * (arm ? harm.visits : 1);
      length[player] = messages * (arm ? harm.length : 1);
    }
    for (let player = 0; player < (day + 1) * JOINERS_A_DAY; player++) {
      const daysIn = sample.playerDays[player]++;
      sample.lastWholeDay[player] = daysIn;
      if (random() >= visitChance[player]) continue;
      sample.sessions[player]++;
      sample.messages[player] += Math.ceil(-length[player] * Math.log(1 - random()));
      sample.returns[player] |= 1 << daysIn;
    }
    const cells = byArm.map((players, arm) => outcomeSums(sample, players, arm));
    return compareOutcomes(["control", "treatment"], cells, cells, sequenceFor(5_000, 1));
  });
}

function shareOfRuns(runs, name, holds) {
  return runs.filter((looks) => looks.some((look) => holds(look[name].treatment))).length / runs.length;
}

test("identical arms raise at most 5% false alarms over 28 daily looks, where fixed-horizon tests raise far more", () => {
  const runs = Array.from({ length: 300 }, (_, seed) => dailyLooks(seed + 1));
  for (const name of LOG_OUTCOMES) {
    const excludesZero = ({ interval }) => interval !== null && (interval[0] > 0 || interval[1] < 0);
    expect(shareOfRuns(runs, name, excludesZero), name).toBeLessThanOrEqual(0.05);
    expect(
      shareOfRuns(runs, name, ({ p }) => p !== null && p < 0.05),
      name,
    ).toBeGreaterThan(0.15);
  }
});

test("sessions that are a quarter shorter are shown to be past the margin", () => {
  const runs = Array.from({ length: 40 }, (_, seed) => dailyLooks(seed + 1, { length: 0.75, visits: 1 }));
  const fails = ({ relative }) =>
    judgeInterval(relative?.interval, { side: "atLeast", value: -0.05 }) === "fail";
  expect(shareOfRuns(runs, "messages_per_session", fails)).toBeGreaterThanOrEqual(0.95);
});

test("halved retention is shown to be past the margin", () => {
  const runs = Array.from({ length: 40 }, (_, seed) => dailyLooks(seed + 1, { length: 1, visits: 0.5 }));
  const fails = ({ interval }) => judgeInterval(interval, { side: "atLeast", value: -0.02 }) === "fail";
  expect(shareOfRuns(runs, "retention_d7", fails)).toBeGreaterThanOrEqual(0.95);
});
