import fc from "fast-check";
import { expect, test } from "vitest";
import { playerMessages } from "@/server/players/messages";
import { playerReport } from "@/server/players/report";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { runCli } from "@/testing/run-cli";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const PLAYER = playerId(10);

const message = (id: number, chapter: number, det: number | string, bay: number, more = {}) => ({
  id,
  user_id: PLAYER,
  timestamp: daysAgo(50 - id),
  chapter,
  det_composite: det,
  bay_composite: bay,
  ...more,
});

describeOnServer("one player's report", () => {
  test("says why the boss came early, and finds the worst message", async () => {
    const game = await testGame({ SHADOWBOARD_MESSAGE_URL: "https://admin.example.com/{player}/{message}" });
    const gaps = {
      det_trust: 50,
      bay_trust: 62,
      det_intimacy: 50,
      bay_intimacy: 59,
      det_passion: 60,
      bay_passion: 40,
    };
    await insertLog(game, [
      message(1, 1, 50, 55),
      message(2, 1, "NaN", 99),
      message(3, 1, 55, 46, { message_id: playerId(7) }),
      message(4, 2, 54.98, 60, gaps),
      message(5, 2, 59.99, 61),
    ]);
    await insertAssignments(game, [{ user_id: PLAYER, cohort: "control", assigned_at: daysAgo(47.5) }]);
    await syncSummaries(game.context);

    const report = await playerReport(game.context, PLAYER.toUpperCase());
    expect(report.answer).toBe(
      "Only the Bayesian scorer reached chapter 2's boss threshold of 60: the deterministic one stood at 54.98 then, with Bayesian trust running 12.0 points high.",
    );
    expect(report).toMatchObject({
      bosses: [
        { outcome: "early", lead: 1, driver: null },
        { outcome: "premature", bayesian: { id: 4 } },
      ],
      metrics: {
        composite: {
          pairs: 4,
          excluded: 1,
          bias: expect.closeTo(2.03 / 4, 9),
          mae: expect.closeTo(20.03 / 4, 9),
        },
      },
      worst: { id: 3, cohort: "control", url: `https://admin.example.com/${PLAYER}/${playerId(7)}` },
      markers: [{ label: "Chapter 2" }, { label: "Cohort control" }],
      caveats: ["The game holds no Bayesian state for this player."],
    });
    expect(report.paths.metrics.composite.deterministic).toEqual([50, null, 55, 54.98, 59.99]);
    const byGap = await playerMessages(game.context, PLAYER, { order: "gap" });
    expect(byGap.messages.map(({ id }) => id)).toEqual([3, 4, 1, 5, 2]);

    const { stdout } = await runCli(["report", "player", PLAYER], { DATABASE_URL: game.url });
    expect(stdout).toContain(report.answer);
  });

  test("opens the log at the message asked for, or says that it is gone", async () => {
    const game = await testGame();
    await insertLog(
      game,
      Array.from({ length: 40 }, (_, index) => message(index + 1, 1, 50, 50)),
    );
    await syncSummaries(game.context);
    for (const [id, page] of [
      [26, 1],
      [25, 2],
      [1, 3],
    ]) {
      const { log, chosen } = await playerReport(game.context, PLAYER, { message: String(id) });
      expect([chosen?.id, log.page]).toEqual([id, page]);
      expect(log.messages).toContainEqual(chosen);
    }
    expect((await playerReport(game.context, PLAYER, { message: "-7" })).caveats.join()).toContain(
      "Message -7 is not",
    );
    expect((await playerMessages(game.context, PLAYER, { page: "9" })).messages).toEqual([]);
  });

  test("says what is missing or damaged, and ranks the nearest states", async () => {
    const game = await testGame();
    const stressed = (acute: number) => ({ stress: { acute, chronic: 0 } });
    await insertStates(game, [
      stateRow(10, { ...stressed(0.5), skip: { alpha: "x", beta: 1 }, meta: { schema_version: 2 } }),
      stateRow(1, stressed(0.1)),
      stateRow(2, stressed(0.6)),
      stateRow(3, { stress: undefined }),
    ]);
    await syncSummaries(game.context);
    const { answer, caveats, similar } = await playerReport(game.context, PLAYER);
    expect(answer).toContain("no logged message");
    expect(caveats).toEqual([
      expect.stringContaining("skip has an unusable alpha"),
      expect.stringContaining("newer"),
    ]);
    expect(similar.players).toMatchObject([
      { id: playerId(2), distance: expect.closeTo(0.1, 9) },
      { id: playerId(1), distance: expect.closeTo(0.4, 9) },
    ]);
    for (const id of [playerId(99), "10", "\0"])
      await expect(playerReport(game.context, id)).rejects.toMatchObject({ status: 404 });
  });

  test("any document gets a report", async () => {
    const game = await testGame();
    await insertStates(game, [stateRow(10)]);
    await game.query("alter table bayesian_states disable trigger bayesian_states_update_timestamp");
    const section = fc.constantFrom(...Object.keys(stateRow(1).state_json), "__proto__", "isLosslessNumber");
    const document = fc.oneof(fc.jsonValue(), fc.dictionary(section, fc.jsonValue()));
    await fc.assert(
      fc.asyncProperty(document, async (json) => {
        const text = JSON.stringify(json);
        await game.query("update bayesian_states set state_json = $1, updated_at = 'infinity'", [text]);
        const { state } = await playerReport(game.context, PLAYER);
        expect(JSON.parse(state?.document ?? "")).toEqual(JSON.parse(text));
      }),
      { numRuns: 40, examples: [[JSON.parse('{"__proto__": {"a": 1}}')], [{ isLosslessNumber: true }]] },
    );
  });
});
