import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { ask } from "@/db/copy/ask";
import { seenGate } from "@/lib/decisions/signing";
import { WHOLE_LOG } from "@/lib/query/view";
import { segmentSchema } from "@/lib/segments/inputs";
import { DAY_MS } from "@/lib/time/units";
import { currentCopy } from "@/server/copy/current";
import { readRecord } from "@/server/decisions/records";
import { signGate } from "@/server/decisions/sign";
import { forgetPlayer } from "@/server/erasure/forget";
import { gateReport } from "@/server/gates/report";
import { playersReport } from "@/server/players/list";
import { enrolNewcomers } from "@/server/rollouts/enrol-newcomers";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { PM } from "@/testing/gate-games";
import { assignmentRows, steering } from "@/testing/rollout-game";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { listSegments, removeSegment, saveSegment, segmentsReport } from "./segments";

const MOODS = ["anxious", "anxious", "content", "content"];

/** Player n has one message, whose Bayesian composite is 2n points too high. */
async function fourPlayers() {
  const game = await testGame();
  await insertStates(
    game,
    MOODS.map((current_state, index) => stateRow(index + 1, { emotional: { current_state } })),
  );
  await insertLog(
    game,
    [1, 2, 3, 4].map((n) => ({
      user_id: playerId(n),
      timestamp: daysAgo(2),
      det_composite: 40,
      bay_composite: 40 + 2 * n,
    })),
  );
  await syncSummaries(game.context);
  const save = async (name: string, given: object) =>
    saveSegment(game.context, PM, segmentSchema.parse({ name, key: randomUUID(), ...given }));
  const setMood = async (player: number, mood: string) => {
    await game.query(
      "update bayesian_states set state_json = jsonb_set(state_json, '{emotional,current_state}', to_jsonb($2::text)) where user_id = $1",
      [playerId(player), mood],
    );
    await syncSummaries(game.context);
  };
  return { game, context: game.context, save, setMood };
}

describeOnServer("a segment", () => {
  test("holds whoever meets its rule or is listed, and filters and splits by them", async () => {
    const { game, context, save, setMood } = await fourPlayers();
    const members = async (segment: string) =>
      (await playersReport(context, { segment })).players.map(({ id }) => Number(id.at(-1))).sort();
    await expect(members("Anxious")).rejects.toThrow("No segment is named “Anxious”");
    await save("Anxious", { filters: { mood: "anxious", sort: "mae" } });
    await save("Far apart", { filters: { minMae: 4, range: "7d", mood: "anxious" } });
    await save("VIP", { players: `user_id\n${playerId(2)}, ${playerId(3)} ${playerId(3)}` });
    await expect(save("vip", { players: playerId(1) })).rejects.toThrow("“VIP” is taken");
    await expect(save("Typo", { players: playerId(9) })).rejects.toThrow("is the id of no player");
    await expect(save("All", { filters: { range: "7d" } })).rejects.toThrow("keep every player");

    expect(await members("Far apart")).toEqual([2]);
    expect(await members("not:VIP")).toEqual([1, 4]);
    expect(await members("none,Far apart")).toEqual([2, 4]);
    const { figures } = await playersReport(context, { segment: "Anxious" });
    expect([figures.mae.listed.value, figures.mae.everyone.value]).toEqual([3, 5]);

    const split = async (conditions) => {
      const question = { view: { ...WHOLE_LOG, conditions }, by: ["segment"], aggregates: ["messages"] };
      return Object.fromEntries((await ask(await currentCopy(context), question)).map(Object.values));
    };
    expect(await split([])).toEqual({ Anxious: 2, "Far apart": 1, VIP: 2, none: 1 });
    expect(await split([{ dimension: "segment", values: ["VIP"], negated: false }])).toEqual({ VIP: 2 });

    await setMood(4, "anxious");
    await forgetPlayer(context, { userId: playerId(3), reason: "Asked" }, "ada");
    await syncSummaries(context);
    expect([await members("Anxious"), await members("VIP")]).toEqual([[1, 2, 4], [2]]);
    expect(await game.query("select user_id from shadowboard.listed_players")).toEqual([
      { user_id: playerId(2) },
    ]);

    // Nothing is written, but the rule's week moves past the messages.
    context.now = () => Date.now() + 8 * DAY_MS;
    expect((await segmentsReport(context)).segments.map(({ players }) => players)).toEqual([3, 0, 1]);
  });

  test("decides who enrols, and cannot change under a rollout or unnoticed under a record", async () => {
    const { game, context, save, setMood } = await fourPlayers();
    const pm = steering(context, 2);
    const eligibility = { chapters: [], activeWithinDays: null, newPlayersOnly: false, segment: "Anxious" };
    await expect(pm.take("create", { eligibility })).rejects.toThrow("no segment is named");
    await save("Anxious", { filters: { mood: "anxious" } });
    await pm.launch({ eligibility });
    const enrolled = async () => (await assignmentRows(game)).map(({ user_id }) => Number(user_id.at(-1)));
    expect(await enrolled()).toEqual([1, 2]);

    await setMood(1, "content");
    await setMood(3, "anxious");
    await enrolNewcomers(context);
    expect(await enrolled()).toEqual([1, 2, 3]);

    const [filters, key] = [{ segment: "Anxious" }, randomUUID()];
    const seen = seenGate(await gateReport(context, 1, filters));
    await signGate(context, PM, { gate: 1, filters, seen, decision: "wait", reason: "Too few", key });
    const [{ id }] = await listSegments(context);
    const redefine = () => save("Anxious", { filters: { mood: "content" }, replaces: id });
    await expect(redefine()).rejects.toThrow("decides who is eligible for phase 2");
    await expect(removeSegment(context, PM, { id, key: randomUUID() })).rejects.toThrow("phase 2");
    expect((await readRecord(context, key)).standing.changes).toEqual([]);

    await pm.take("roll_back");
    await redefine();
    await expect(redefine()).rejects.toThrow("meanwhile");
    expect((await readRecord(context, key)).standing.changes).toEqual([
      "The segment “Anxious” has been defined anew by pm@example.com",
    ]);
  });
});
