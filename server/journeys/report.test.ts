import { expect, test } from "vitest";
import { ask } from "@/db/copy/ask";
import { trimHistories } from "@/db/journeys/state-history";
import { parseJourneyFilters } from "@/lib/journeys/report";
import { WHOLE_LOG } from "@/lib/query/view";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { currentCopy } from "@/server/copy/current";
import { forgetPlayer } from "@/server/erasure/forget";
import { playersReport } from "@/server/players/list";
import { playerReport } from "@/server/players/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";
import { journeysReport } from "./report";

/** A Monday at midnight, five weeks or so ago. */
const START = (Math.floor((Date.now() / DAY_MS - 4) / 7) * 7 + 4 - 35) * DAY_MS;
const at = (days: number) => START + days * DAY_MS;
const day = (days: number) => new Date(at(days)).toJSON().slice(0, 10);
const RANGE = { from: day(0), to: day(20) };

/** Each player's messages, as "day:chapter". Player 5 had played before the log began. */
const PLAY = {
  1: "0:1 2:2 7.5:3",
  2: "0.5:1 1.5:1 4.5:3",
  3: "1:1 8.2:1",
  4: "8:1 14:2 25:3",
  5: "0:2 3:3",
  6: "2:3 3:2 4:2 9:3",
};

describeOnServer("journeys", () => {
  test.each([false, true])(
    "count as worked out by hand, and open their players (rollups: %s)",
    async (rolled) => {
      const game = await testGame();
      if (rolled) withRollups(game);
      await insertLog(
        game,
        Object.entries(PLAY).flatMap(([player, play]) =>
          play.split(" ").map((message, index) => ({
            user_id: playerId(Number(player)),
            timestamp: new Date(at(Number(message.split(":")[0]))),
            chapter: Number(message.split(":")[1]),
            total_messages: index + (player === "5" ? 80 : 1),
          })),
        ),
      );
      const assigned = [
        [1, "control", 0],
        [2, "treated", 0.6],
        [3, "control", 3],
        [4, "treated", 15],
      ];
      await insertAssignments(
        game,
        assigned.map(([player, cohort, days]) => ({
          user_id: playerId(player),
          cohort,
          phase: 2,
          assigned_at: new Date(at(days)),
        })),
      );
      await syncSummaries(game.context);
      const report = (query = {}) =>
        journeysReport(game.context, parseJourneyFilters({ ...RANGE, ...query }));
      const listed = async (query) =>
        (await playersReport(game.context, { ...RANGE, ...query })).players
          .map(({ id }) => Number(id.at(-1)))
          .sort();
      const counts = (rows) =>
        rows.map(({ entered, advanced, medianDays }) => [entered, advanced, medianDays]);

      // Chapter 1 takes 2, 4 and 6 days, and player 3 stays. Chapter 2 takes 5.5 and 6, and player 4 leaves too late.
      const { chapters, retention } = await report();
      expect(counts(chapters)).toEqual([
        [4, 3, 4],
        [3, 2, 6],
        [4, 0, null],
        [0, 0, null],
        [0, 0, null],
      ]);
      expect(chapters.map(({ leftOut }) => leftOut)).toEqual([0, 1, 0, 0, 0]);
      expect(await listed({ entered: 2, advanced: "yes" })).toEqual([1, 6]);
      expect(counts((await report({ from: day(1), chapter: 1 })).chapters)).toEqual([[2, 1, 6]]);
      expect(counts((await report({ cohort: "control" })).chapters.slice(0, 1))).toEqual([[1, 1, 2]]);

      expect([retention.players, retention.leftOut]).toEqual([5, 1]);
      const shares = (points) => points.map((point) => point && `${point.returned}/${point.players}`);
      expect(shares([1, 7, 12, 13, 21].map((each) => retention.days[each - 1]))).toEqual([
        "2/5",
        "3/5",
        "0/5",
        "0/4",
        null,
      ]);
      expect(retention.byWeek.map(({ weeks }) => shares(weeks.slice(0, 3)))).toEqual([
        ["3/4", "0/4", null],
        ["1/1", null, null],
      ]);
      expect(await listed({ joined: day(0), returned: 1 })).toEqual([1, 3, 6]);
      expect(
        (await report({ by: "joined" })).chapters[0].groups.map(({ group, entered }) => [group, entered]),
      ).toEqual([
        [day(0), 3],
        [day(7), 1],
      ]);

      // Player 4 left chapter 1 before being assigned. Player 3 is at risk only from day 2, after player 1 has gone.
      const byArm = await report({ by: "arm" });
      expect(counts(byArm.chapters[0].groups)).toEqual([
        [2, 1, 2],
        [1, 1, 4],
      ]);
      expect(counts(byArm.reaching[1].groups)).toEqual([
        [2, 1, 7.5],
        [2, 1, 3.9],
      ]);
      expect(byArm.retention.groups.map(({ players }) => players)).toEqual([1, 1]);
      expect(byArm.answer).toBe("There are too few players to compare by arm.");
    },
  );

  test("the state history gives each message its mood then, the flows and a past day, until it is erased or too old", async () => {
    const game = withRollups(await testGame());
    const { context } = game;
    await insertStates(
      game,
      [1, 2].map((player) => stateRow(player)),
    );
    // Player 1's messages are loaded before any mood is recorded, and player 2's after.
    const write = (player) =>
      insertLog(
        game,
        [0.5, 1.5, 2.5, 4.5].map((days) => ({ user_id: playerId(player), timestamp: new Date(at(days)) })),
      );
    await write(1);
    const see = async (days, moods, tension = 0) => {
      for (const [index, mood] of moods.entries()) {
        const { state_json } = stateRow(0, { emotional: { current_state: mood }, surprise: { tension } });
        await game.query("update bayesian_states set state_json = $2 where user_id = $1", [
          playerId(index + 1),
          state_json,
        ]);
      }
      context.now = () => at(days);
      await syncSummaries(context);
      context.now = Date.now;
    };
    await see(1, ["content", "content"]);
    await see(2, ["anxious", "content"]);
    await see(3, ["anxious", "content"], 0.9);
    await see(4, ["playful", "anxious"], 0.9);
    await write(2);
    await syncSummaries(context);

    const lengths = async () =>
      (
        await game.query("select cardinality(changes) as n from shadowboard.state_histories order by user_id")
      ).map(({ n }) => n);
    const moodsThen = async () =>
      Object.fromEntries(
        (
          await ask(await currentCopy(context), {
            view: WHOLE_LOG,
            by: ["moodThen"],
            aggregates: ["messages"],
          })
        ).map(Object.values),
      );
    expect(await lengths()).toEqual([4, 3]);
    expect(await moodsThen()).toEqual({ unknown: 2, content: 3, anxious: 2, playful: 1 });
    expect((await playerReport(context, playerId(1))).moodsThen).toEqual([
      null,
      "content",
      "anxious",
      "playful",
    ]);

    const { changes, time } = (await journeysReport(context, RANGE)).flows.mood;
    expect(changes.map(({ from, to, changes, share }) => [from, to, changes, share.value])).toEqual([
      ["content", "anxious", 2, 1],
      ["anxious", "playful", 1, 1],
    ]);
    expect(time.map(({ value, days, meanDays }) => [value, days, meanDays.value])).toEqual([
      ["content", 4, 2],
      ["playful", 0.5, null],
      ["anxious", 2.5, 2.5],
    ]);
    const total = async (query) => (await playersReport(context, query)).total;
    expect(await total({ ...RANGE, moved: "mood.anxious.playful" })).toBe(1);
    const past = (days, query) => total({ activeAt: at(days) + HOUR_MS, ...query });
    expect([
      await past(1, { mood: "content" }),
      await past(2, { mood: "content" }),
      await past(2, { tension: "high" }),
      await past(20, {}),
    ]).toEqual([2, 1, 0, 0]);

    const trim = () => context.db.write("trim", (tx) => trimHistories(tx, at(93.5)));
    expect(await trim()).toBe(0);
    await game.query('delete from bayesian_shadow_log where "timestamp" < $1', [new Date(at(4))]);
    await trim();
    expect(await lengths()).toEqual([3, 3]);
    await forgetPlayer(context, { userId: playerId(2), reason: "Asked" }, "ada");
    await syncSummaries(context);
    expect([await lengths(), await moodsThen()]).toEqual([[3], { playful: 1 }]);
  });
});
