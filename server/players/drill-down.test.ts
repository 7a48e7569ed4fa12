import { expect, test } from "vitest";
import { affectedBy } from "@/server/health/affected";
import { messagesReport } from "@/server/messages/report";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { findPlayers } from "./list";
import { playerMessages } from "./messages";

const scores = (composite) =>
  Object.fromEntries(
    ["det", "bay"].flatMap((scorer) => [
      ...["intimacy", "passion", "trust", "secureness"].map((metric) => [`${scorer}_${metric}`, 50]),
      [`${scorer}_composite`, composite],
    ]),
  );

describeOnServer("the rows behind a number", () => {
  test("are all there: a player's pairs and log, a check's rows, and a search's best hits", async () => {
    const game = await testGame();
    const { context } = game;
    const [old, assigned] = ["abc00000", "abc11111"].map((start) => start + playerId(0).slice(8));
    const times = (count, row) => Array.from({ length: count }, (_, n) => row(n));
    await insertLog(game, [
      ...times(20, (n) => ({
        user_id: old,
        timestamp: daysAgo(n + 2.5),
        chapter: 1 + (n % 2),
        ...scores(50),
      })),
      ...times(30, (n) => ({
        user_id: playerId(0xabc00 + n),
        timestamp: daysAgo(1),
        chapter: 1,
        ...scores(60),
      })),
    ]);
    await insertAssignments(game, [{ user_id: assigned, cohort: "control" }]);
    await syncSummaries(context);

    const found = await findPlayers(context, "ABC");
    expect([found.players.slice(0, 2).map(({ id }) => id), found.listed]).toEqual([[old, assigned], 31]);

    const view = { from: daysAgo(10), chapter: 1, show: "pairs", player: old };
    expect((await messagesReport(context, view)).answer).toBe(
      "4 messages from player abc00000 with both composite scores.",
    );
    expect((await playerMessages(context, old, {}, 1_000)).messages).toHaveLength(20);
    expect((await affectedBy(context, "composites")).rows).toHaveLength(30);
  });
});
