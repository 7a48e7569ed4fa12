import { Readable } from "node:stream";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { surveyPlayers } from "@/db/erasure/vanished-players";
import { currentCopy } from "@/server/copy/current";
import { forgetPlayer } from "@/server/erasure/forget";
import { receiveSignals } from "@/server/signals/receive";
import { readStatus } from "@/server/summaries/status";
import { syncSummaries } from "@/server/summaries/sync";
import { insertStates, playerId } from "@/testing/game-rows";
import { importText } from "@/testing/import-files";
import { describeOnServer, testGame } from "@/testing/test-game";

const AT = "2026-03-08T14:30:00Z";
const send = ({ context }, rows) =>
  receiveSignals(context, Readable.from([Buffer.from(JSON.stringify(rows))]));
const row = (more = {}) => ({ name: "token_cost", value: 1, at: AT, ...more });

describeOnServer("signals", () => {
  test("count once however often they are sent, reach the copy, and go with their player", async () => {
    const game = await testGame();
    const { context } = game;
    await insertStates(game, [{ user_id: playerId(1) }]);
    await syncSummaries(context);
    const copied = async () =>
      (await currentCopy(context)).rows(
        sql`select name, value, userId::text as player from signals order by serial`,
      );
    expect(await copied()).toEqual([]);

    const batch = [row(), row(), row({ user_id: playerId(1), value: 2.5 }), row({ user_id: playerId(2) })];
    const receipts = await Promise.all([send(game, batch), send(game, batch)]);
    expect(receipts.map(({ added }) => added).sort()).toEqual([0, 4]);
    expect((await copied()).map(({ value }) => value)).toEqual([1, 1, 2.5, 1]);

    // A stream of batches leaves the revision alone until it is due.
    await game.query("update shadowboard.signal_intake set due_at = now() + interval '1 hour'");
    const { revision } = await readStatus(context);
    expect(await send(game, [row(), row(), row()])).toEqual({ rows: 3, added: 1, unchanged: 2 });
    expect((await readStatus(context)).revision).toBe(revision);
    await game.query("update shadowboard.signal_intake set due_at = now()");
    expect(await copied()).toHaveLength(5);

    const sheet = `Survey\nName;Value;At\ntoken_cost;1;${AT}\nKeep chatting;85,5 %;${AT}\nfeels_natural;Yes;${AT}\n`;
    expect((await importText(context, "signals", sheet)).outcomes).toMatchObject({
      added: { rows: 2 },
      unchanged: { rows: 1 },
    });
    expect((await copied()).slice(5)).toEqual([
      { name: "keep_chatting", value: 0.855, player: null },
      { name: "feels_natural", value: 1, player: null },
    ]);

    const survey = await context.db.write("test", (tx) => surveyPlayers(tx, context.now()));
    expect(survey.gone, "a stranger has not vanished").toEqual([]);
    await forgetPlayer(context, { userId: playerId(1), reason: "Asked" }, "admin");
    expect((await copied()).flatMap(({ player }) => player ?? [])).toEqual([playerId(2)]);
  });

  test("a bad row is named, a limit is stated, and their batch stores nothing", async () => {
    const game = await testGame();
    const now = Date.now();
    game.context.now = () => now;
    const refusals = [
      [[row(), row({ value: "many" })], /record 2, column value: “many” is not a number/],
      [[row(), row({ value: "NaN" })], /record 2, column value/],
      [[row({ value: "1e999" })], /too large/],
      [[row({ name: "keep_chatting", value: 85 })], /Send 85% as 0.85/],
      [[row({ name: "ethics_review", value: 0.5 })], /1 for yes or 0 for no/],
      [[row({ name: "=1+1" })], /column name/],
      [[row({ user_id: "7" })], /not a UUID/],
      [[row(), { name: "token_cost", value: 1 }], /record 2, has no column at/],
      [Array.from({ length: 201 }, (_, index) => row({ name: `n${index}` })), /limit is 200/],
      [Array.from({ length: 10_001 }, () => row()), /at most 10,000 rows/],
      [[row({ padding: "x".repeat(2 ** 21) })], /2 MiB/],
    ];
    for (const [rows, cause] of refusals) await expect(send(game, rows)).rejects.toThrow(cause);
    await send(game, []);
    await game.query("update shadowboard.signal_intake set batches = 600");
    await expect(send(game, [row()])).rejects.toMatchObject({ status: 429 });
    expect(await game.query("select from shadowboard.signals")).toEqual([]);
    game.context.now = () => now + 60_000;
    expect(await send(game, [row()])).toMatchObject({ added: 1 });
  });
});
