import { expect, test } from "vitest";
import { loadState } from "@/db/states/load-state";
import { saveState } from "@/db/states/save-state";
import { stateFromPriors } from "@/lib/state/priors";
import { updateState } from "@/server/states/update-state";
import { insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const PLAYER = playerId(1);

const countMessage = (state) => ({
  ...state,
  meta: { ...state.meta, total_messages: state.meta.total_messages + 1 },
});

async function gameWith(json: string) {
  const game = await testGame();
  await insertStates(game, [{ user_id: PLAYER }]);
  await game.query("update bayesian_states set state_json = $1", [json]);
  const load = () => game.context.db.read("test", (tx) => loadState(tx, PLAYER));
  const save = (read, document) => game.context.db.write("test", (tx) => saveState(tx, read, document));
  return { ...game, load, save };
}

describeOnServer("the state store", () => {
  test("twenty concurrent writers create one state and lose no update", async () => {
    const game = await testGame();
    await game.query("insert into auth.users values ($1)", [PLAYER]);
    const writers = await Promise.all(
      Array.from({ length: 20 }, () => testContext({ DATABASE_URL: game.url })),
    );
    let committed = 0;
    const update = { change: countMessage, createIn: 3, alongside: async () => void committed++ };
    const saves = await Promise.all(
      writers.map(async (writer) => [
        await updateState(writer, PLAYER, update),
        await updateState(writer, PLAYER, update),
      ]),
    );
    const [{ state_json, version }] = await game.query("select * from bayesian_states");
    expect([state_json.meta.total_messages, version, committed]).toEqual([40, 41, 40]);
    expect(state_json.metrics.trust).toEqual({ alpha: 6, beta: 4 });
    expect(saves.flat().some(({ retries }) => retries > 0)).toBe(true);
  });

  test("unknown keys survive to the last digit, even when the change builds a new document", async () => {
    const game = await gameWith(
      '{"chat": 12345678901234567891, "archived": true, "meta": {"chapter": 2, "locale": "怒"}}',
    );
    await updateState(game.context, PLAYER, { change: () => stateFromPriors(4, 0) });
    const [row] = await game.query("select state_json, state_json ->> 'chat' as chat from bayesian_states");
    expect(row.chat).toBe("12345678901234567891");
    expect(row.state_json.meta).toMatchObject({ chapter: 4, locale: "怒", schema_version: 1 });
    expect(row.state_json).not.toHaveProperty("archived");
  });

  test("a change sees priors for what is absent, and sections it leaves alone stay absent", async () => {
    const game = await gameWith('{"meta": {"chapter": 5}}');
    await updateState(game.context, PLAYER, {
      change: (state) => {
        state.skip.alpha += 1;
        return state;
      },
    });
    expect((await game.load()).document).toEqual({
      meta: { chapter: 5, schema_version: 1 },
      skip: { alpha: 1.5, beta: 9.5 },
    });
  });

  test.each([
    ['{"meta": {"schema_version": 2}}', countMessage, /schema_version 2/],
    ['{"skip": {"alpha": "3", "beta": 7}}', countMessage, /is damaged: skip/],
    ["{}", (state) => ({ ...state, recent_valences: [Number.NaN] }), /would damage/],
  ])("refuses to change %s", async (json, change, message) => {
    const game = await gameWith(json);
    const before = await game.load();
    await expect(updateState(game.context, PLAYER, { change })).rejects.toThrow(message);
    expect(await game.load()).toEqual(before);
  });

  test("a plain save replaces a damaged state, but neither a changed nor a newer one", async () => {
    const game = await gameWith("null");
    const read = await game.load();
    expect(await game.save(read, { meta: { schema_version: 2 } })).toBe(read.version + 1);
    expect(await game.save(read, {})).toBeNull();
    await expect(game.save(await game.load(), {})).rejects.toThrow(/schema_version 2/);
  });

  test("a failure alongside undoes the save", async () => {
    const game = await gameWith("{}");
    const alongside = () => Promise.reject(new Error("no audit"));
    await expect(updateState(game.context, PLAYER, { change: countMessage, alongside })).rejects.toThrow(
      "no audit",
    );
    expect((await game.load()).document).toEqual({});
  });

  test.each([undefined, 1])("an unknown player is not found (createIn %s)", async (createIn) => {
    const { context } = await testGame();
    await expect(updateState(context, PLAYER, { change: countMessage, createIn })).rejects.toMatchObject({
      status: 404,
    });
  });
});
