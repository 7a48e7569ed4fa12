import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { SCORE_COLUMNS } from "@/db/copy/columns";
import { tableOf } from "@/db/copy/sql";
import { lookalikesOf } from "@/db/players/lookalikes";
import { GROUPS } from "@/lib/population/groups";
import { ALL_TIME, WHOLE_LOG } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import { readAgreement } from "@/server/agreement/read-agreement";
import { readLatency } from "@/server/latency/read-latency";
import { periodView } from "@/server/summaries/scope";
import { playerId } from "@/testing/game-rows";
import { COHORTS, DAYS, experienceOf, PERIOD, simulatedPlay } from "@/testing/simulated-play";
import { describeOnServer, testGame } from "@/testing/test-game";
import { searchLog } from "./search";

/** The docs' rate comes from a longer run: FINDINGS_RUNS=200. */
const RUNS = Number(process.env.FINDINGS_RUNS ?? 3);

const COLUMNS = {
  ...recordOf(["player", "group", "chapter", "latency", ...SCORE_COLUMNS], () => "integer"),
  ...recordOf(["cohort", "experience"], () => "varchar"),
  day: "date",
};

const anyOf = (values, salt) =>
  `['${values.join("', '")}'][(hash(player, '${salt}') % ${values.length})::int + 1]`;

/** Puts simulated play straight into a copy. Other dimensions get values at random, except that every fifth player is anxious. */
async function search(engine, seed, plant = {}, change = (messages) => messages) {
  const messages = change(simulatedPlay(seed, plant, 1_500).flat()).map((message) => ({
    ...message,
    ...recordOf(["latency", ...SCORE_COLUMNS], (column) => Math.round(100 * message[column])),
    day: DAYS[message.day].bucket,
    experience: experienceOf(message.total),
  }));
  const states = ["pattern", "timing", "vice", "emotion"].map(
    (by) => `${anyOf(GROUPS[by], by + seed)} as ${by}`,
  );
  await engine.write(async ({ rows }) => {
    await rows(sql`delete from messages; delete from players; delete from directory`);
    await rows(sql`insert into messages by name
      select *, hash(player, day, ${seed}) % 24 as hour, epoch_us(day) + hour::bigint * 3600000000 as stamp, lower(dayname(day)) as weekday,
             if(day < '2026-06-12', 'initial', 'v2') as release, false as repeated, false as excluded, false as faulty
      from ${tableOf(messages, COLUMNS)}`);
    const ids = Array.from({ length: 1_500 }, (_, player) => ({ player, userId: playerId(player) }));
    await rows(
      sql`insert into directory by name from ${tableOf(ids, { player: "integer", userId: "uuid" })}`,
    );
    await rows(sql`insert into players by name
      select player, userId, false as excluded, if(player % 5 = 0, 'anxious', ${sql.raw(anyOf(["content", "playful", "guarded"], seed))}) as mood,
             ${sql.raw(states.join())}, '2026-03-01'::date + (hash(player, ${seed}) % 90)::int as joinedOn,
             0.1 as tension, player % 7 = 0 as highTension, 0.1 as negativeShare, player % 11 = 0 as overSafetyLimit
      from directory`);
  });
  const copy = { rows: engine.reader(), timeZone: "UTC", rolledUntil: ALL_TIME.start, cohorts: COHORTS };
  const seen = periodView(PERIOD, {}, PERIOD.end);
  const [agreement, { p99 }] = await Promise.all([readAgreement(copy, seen), readLatency(copy, seen)]);
  return { copy, messages, found: await searchLog(copy, { seen, around: seen, agreement, p99 }) };
}

describeOnServer("the whole search", () => {
  test("finds a mood, a few misread players and a bot, and nothing else", async () => {
    const engine = await (await testGame()).context.engine();
    const isMisread = (player) => player % 20 === 1;
    const error = (metric, { player }) =>
      (isMisread(player) ? -12 : 0) + (metric === "trust" && player % 5 === 0 ? 4 : 0);
    const withBot = (all) =>
      all.concat(
        all
          .filter(({ player }, index) => index % 100 === 0 && !isMisread(player))
          .map((each) => ({ ...each, player: 2, group: 0, latency: 500 })),
      );
    const { found, copy, messages } = await search(engine, 4, { error }, withBot);
    expect(found).toMatchObject([
      { kind: "account", figure: "slow", userIds: [playerId(2)] },
      { kind: "players", metric: "composite", parts: { length: 4 } },
      { kind: "bias", place: { metric: "trust", other: { dimension: "mood", value: "anxious" } } },
    ]);
    const pairsOf = (player) => messages.filter((each) => each.player === player).length;
    const misread = [...new Set(messages.map(({ player }) => player))].filter(
      (player) => isMisread(player) && pairsOf(player) >= 10,
    );
    expect(found[1].userIds).toEqual(expect.arrayContaining(misread.map(playerId)));
    expect(found[1].players).toBeLessThanOrEqual(misread.length + 2);

    const { by, players } = await lookalikesOf(copy, playerId(misread[0]), "composite", WHOLE_LOG);
    expect([by, players.length]).toEqual(["divergence", 8]);
    expect(misread.slice(1).map(playerId)).toEqual(expect.arrayContaining(players.map(({ id }) => id)));
  });

  test("finds something in at most 5% of runs with nothing planted", { timeout: 60_000 * RUNS }, async () => {
    const engine = await (await testGame()).context.engine();
    const alarms = [];
    for (let seed = 1; seed <= RUNS; seed++) {
      const { found } = await search(engine, seed);
      if (found.length > 0) alarms.push([seed, ...found.map(({ kind }) => kind)].join(" "));
    }
    if (process.env.FINDINGS_RUNS) console.info(`${alarms.length} of ${RUNS} runs`, alarms);
    expect(alarms.length / RUNS, alarms.join()).toBeLessThanOrEqual(0.05);
  });
});
