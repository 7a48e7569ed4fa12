import { deviation, mean, range, sum } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import { gateCriteria } from "@/lib/rollouts/criteria";
import { compareOutcomes } from "@/lib/rollouts/measurement/outcomes";
import { BUILT_IN } from "@/lib/rollouts/outcomes";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { regressionSums } from "@/testing/sums";

const [DAYS, AT_START, JOINERS_A_DAY, GROUPS] = [28, 320, 10, 4];
const NAMES = ["messages_per_session", "retention_d7"];
const DESIGN = {
  ...{ cohorts: ["control", "treatment"], silent: [], outcomes: NAMES.map((name) => BUILT_IN[name]) },
  criteria: gateCriteria(2, DEFAULT_LIMITS),
  sequence: sequenceFor(AT_START + DAYS * JOINERS_A_DAY, 1),
};

function capOf(counts: number[]) {
  const played = Float64Array.from(counts.filter(Boolean)).sort();
  return played[Math.ceil(0.99 * played.length) - 1];
}

/**
 * Simulated play, by players whose habits differ widely and last. One in 200 is a bot. Half of the late joiners have no
 * past, and from day 14 the treatment gets 70% of them.
 */
function simulate(seed: number, lift: number, isLookDay: (day: number) => boolean, byGroup: boolean) {
  const random = randomLcg(seed * 7919);
  const noise = randomNormal.source(random)();
  const session = ({ visits, length }, factor) =>
    random() < visits ? factor * Math.ceil(-length * Math.log(1 - random())) : 0;
  function newPlayer(day: number) {
    const share = day < 14 ? 0.5 : 0.7;
    const arm = Number(random() < share);
    const habits = {
      visits: Math.min(0.95, 0.25 * Math.exp(0.8 * noise())),
      length: (day > 0 ? 5 : 8) * Math.exp(0.6 * noise()) * (random() < 0.005 ? 100 : 1),
    };
    const past = range(14).map(() => (day === 0 ? session(habits, 1) : 0));
    if (day > 0 && random() < 0.5) past[Math.floor(14 * random())] = session({ ...habits, visits: 1 }, 1);
    const days = past.filter(Boolean).length;
    return {
      ...{
        ...habits,
        arm,
        day,
        group: Math.floor(GROUPS * random()),
        weight: 0.5 / (arm ? share : 1 - share),
      },
      ...{ messages: 0, sessions: 0, returned: 0, earlier: sum(past), days, weekBefore: Number(past[7] > 0) },
      times: days ? [14 - past.findLastIndex(Boolean), 14 - past.findIndex(Boolean)].map(Math.log1p) : [0, 0],
    };
  }

  const players = [];
  return range(DAYS).flatMap((day) => {
    players.push(...range(day === 0 ? AT_START : JOINERS_A_DAY).map(() => newPlayer(day)));
    for (const player of players) {
      const messages = session(player, player.arm ? lift : 1);
      player.messages += messages;
      player.sessions += Number(messages > 0);
      if (day === player.day + 7) player.returned = Number(messages > 0);
    }
    if (!isLookDay(day)) return [];
    const [cap, earlierCap] = ["messages", "earlier"].map((count) =>
      capOf(players.map((each) => each[count])),
    );
    const terms = (
      outcome,
      { messages, sessions, returned, earlier, days, weekBefore, times, day: joined },
    ) => {
      const [scale, earlierScale] = [Math.min(1, cap / messages), Math.min(1, earlierCap / earlier)];
      const past = [
        Number(days > 0),
        outcome ? weekBefore : earlierScale * earlier,
        earlierScale * days,
        days,
        ...times,
      ];
      return outcome
        ? [returned, 1, ...past]
        : [scale * messages, scale * sessions, ...past.map((x) => x * (day + 1 - joined))];
    };
    const cells = [null, ...range(byGroup ? GROUPS : 0)].flatMap((group) =>
      [0, 1].flatMap((outcome) =>
        [0, 1].map((arm) => {
          const some = players.filter(
            (each) =>
              each.arm === arm && (group ?? each.group) === each.group && day >= each.day + 7 * outcome,
          );
          const sums = regressionSums(
            some.map((each) => terms(outcome, each)),
            some.map(({ weight }) => weight),
          );
          return { outcome, arm, sums, by: group === null ? null : "chapter", value: String(group) };
        }),
      ),
    );
    return compareOutcomes(DESIGN, cells);
  });
}

const shareOf = (runs, holds) => mean(runs, (looks) => Number(looks.some(holds)));

test("identical arms give at most 5% false verdicts and false warnings in 28 daily looks", () => {
  const runs = range(Number(process.env.SIMULATED_ROLLOUTS ?? 60)).map((seed) =>
    simulate(seed + 1, 1, () => true, true),
  );
  // The worst case, where the truth lies exactly on the margin.
  const isWorse = ({ treatment: { interval } }) => interval?.[1] < 0;
  const rates = {
    harm: shareOf(runs, ({ comparisons }) => Object.values(comparisons).some(isWorse)),
    harmedGroup: shareOf(runs, ({ groups }) =>
      groups.some(({ outcomes }) => Object.values(outcomes).some(isWorse)),
    ),
    ...Object.fromEntries(
      NAMES.map((name) => [
        name,
        shareOf(
          runs,
          ({ comparisons }) => isWorse(comparisons[name]) || comparisons[name].treatment.interval?.[0] > 0,
        ),
      ]),
    ),
  };
  if (process.env.SIMULATED_ROLLOUTS) console.log(rates);
  for (const [name, rate] of Object.entries(rates)) expect(rate, name).toBeLessThanOrEqual(0.05);
  expect(
    shareOf(
      runs,
      ({ comparisons }) =>
        comparisons.retention_d7.treatment.p < 0.05 && comparisons.retention_d7.treatment.p !== null,
    ),
  ).toBeGreaterThan(0.05);
});

test("a planted effect is estimated without bias, and covered by its interval", () => {
  const found = range(150).map(
    (seed) =>
      simulate(seed + 1, 0.9, (day) => day === DAYS - 1, false)[0].comparisons.messages_per_session.treatment
        .relative,
  );
  const changes = found.map(({ difference }) => difference);
  if (process.env.SIMULATED_ROLLOUTS)
    console.log(mean(changes), deviation(changes) / Math.sqrt(changes.length));
  expect(Math.abs(mean(changes) + 0.1)).toBeLessThan((3 * deviation(changes)) / Math.sqrt(changes.length));
  expect(mean(found, ({ interval: [low, high] }) => Number(low < -0.1 && high > -0.1))).toBeGreaterThan(0.95);
});
