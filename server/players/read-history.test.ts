import { expect, test } from "vitest";
import { historiesJob } from "@/server/players/job";
import { historyCache, readHistory } from "@/server/players/read-history";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const PLAYER = playerId(1);
const row = (days: number) => ({ user_id: PLAYER, timestamp: daysAgo(days), det_trust: 50 });

describeOnServer("a long history", () => {
  test("is read beforehand, and still equals the log after each kind of change", async () => {
    const game = await testGame();
    const warm = () => historiesJob.run(game.context, new AbortController().signal);
    await insertLog(
      game,
      Array.from({ length: 2_000 }, (_, index) => row(10 + index / 400)),
    );
    await syncSummaries(game.context);
    await warm();
    expect(historyCache(game.context).has(PLAYER)).toBe(true);

    for (const change of [
      () => insertLog(game, [row(0)]),
      () => insertLog(game, [row(5), row(30)]),
      () => game.query("update bayesian_shadow_log set det_trust = 7 where id = 1000"),
      () => game.query("delete from bayesian_shadow_log where timestamp < $1", [daysAgo(14.5)]),
      () => game.query("delete from bayesian_shadow_log where timestamp > $1", [daysAgo(10.2)]),
    ]) {
      await change();
      await syncSummaries(game.context);
      const history = await readHistory(game.context, PLAYER);
      const direct = await game.query(
        "select id::int, (100 * det_trust)::int as trust from bayesian_shadow_log order by timestamp, id",
      );
      expect(
        Array.from(history.id, (id, index) => ({ id, trust: history["deterministic.trust"][index] })),
      ).toEqual(direct);
    }

    await game.query("delete from auth.users");
    await syncSummaries(game.context);
    await warm();
    expect(historyCache(game.context).size).toBe(0);
  });
});
