import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { awaitsPerson } from "@/lib/gates/answer";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { WHOLE_LOG } from "@/lib/query/view";
import { signalMeasure } from "@/lib/signals/measure";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { currentCopy } from "@/server/copy/current";
import { measureBy } from "@/server/explore/measure-by";
import { exploreReport } from "@/server/explore/report";
import { enterCriterion } from "@/server/gates/enter-criterion";
import { gateReport } from "@/server/gates/report";
import { removeSignals } from "@/server/signals/remove";
import { signalsReport } from "@/server/signals/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { entry, PM } from "@/testing/gate-games";
import { insertSignals } from "@/testing/signal-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const NOON = Math.floor(Date.now() / DAY_MS) * DAY_MS - 3 * DAY_MS + 12 * HOUR_MS;
const at = (hours: number) => new Date(NOON + hours * HOUR_MS);
const day = (hours: number) => at(hours).toISOString().slice(0, 10);

describeOnServer("signals as figures", () => {
  test("a value has its time's dimensions, and through its player those that held then", async () => {
    const game = await testGame();
    const user_id = playerId(1);
    await insertLog(game, [
      { user_id, timestamp: at(0), chapter: 1 },
      { user_id, timestamp: at(2), chapter: 2 },
    ]);
    await insertAssignments(game, [{ user_id, cohort: "treated", assigned_at: at(2) }]);
    await insertSignals(game, [
      { name: "cost", value: 1, at: at(-1), user_id },
      { name: "cost", value: 2, at: at(1), user_id },
      { name: "cost", value: 4, at: at(3), user_id },
      { name: "cost", value: 9, at: at(24) },
    ]);
    await syncSummaries(game.context);
    const copy = await currentCopy(game.context);
    const meansBy = async (dimension) => {
      const { rows } = await measureBy(copy, {
        measure: signalMeasure("cost"),
        view: WHOLE_LOG,
        by: [dimension],
      });
      return Object.fromEntries(rows.map(({ key, value }) => [key[0], value]));
    };
    expect(await meansBy("chapter")).toEqual({ 0: 1, 1: 2, 2: 4 });
    expect(await meansBy("cohort")).toEqual({ unassigned: 1.5, treated: 4 });
    expect(await meansBy("hour")).toEqual({ 11: 1, 12: 9, 13: 2, 15: 4 });
    expect(await meansBy("mood")).toEqual({ missing: 7 / 3 });
    for (const dimension of DIMENSION_NAMES)
      expect(Object.values(await meansBy(dimension)), dimension).not.toEqual([]);

    expect((await exploreReport(game.context, { measure: "cost", day: day(24) })).answer).toMatch(
      /^Signal cost is 9 \(no interval/,
    );

    const summary = async (filters = {}) => (await signalsReport(game.context, filters)).signals[0];
    expect(await summary()).toMatchObject({ name: "cost", values: 4, players: 1, mean: 4 });
    expect(await summary({ chapter: "not:1" })).toMatchObject({ values: 2, mean: 2.5 });
    await removeSignals(game.context, PM, {
      signal: "cost",
      from: day(24),
      to: day(24),
      reason: "A slip",
      key: randomUUID(),
    });
    expect(await summary()).toMatchObject({ values: 3 });
    await game.query(
      "insert into shadowboard.exclusions (starts_at, ends_at, reason, author, added_at) values ($1, $2, '', '', now())",
      [at(0), at(2)],
    );
    await insertSignals(game, [{ name: "other", value: 0, at: at(0) }]);
    expect(await summary()).toMatchObject({ values: 2, mean: 2.5 });
    expect(await summary({ exclusions: "off" })).toMatchObject({ values: 3 });
  });

  test("a signal feeds its criterion until a person overrules it", async () => {
    const game = await testGame();
    const criterion = async (gate, name) =>
      (await gateReport(game.context, gate, {})).criteria.find(({ id }) => id === name);
    const answers = (name, first, count, yes) =>
      Array.from({ length: count }, (_, index) => ({
        name,
        value: Number(index < yes),
        at: at(1),
        user_id: first && playerId(first + index),
      }));
    await insertAssignments(
      game,
      answers("", 1_000, 50, 0).map(({ user_id }) => ({ user_id, cohort: "control", assigned_at: at(0) })),
    );
    await syncSummaries(game.context);
    await insertSignals(game, [
      { name: "keep_chatting", value: 0.74, at: at(24) },
      { name: "keep_chatting", value: 0.6, at: at(0) },
      { name: "keep_chatting", value: 0.1, at: at(24 * 30) },
      { name: "feels_natural", value: 1, at: at(0), user_id: playerId(1) },
      ...answers("crisis_earned", 1, 200, 160),
      ...answers("crisis_earned", 1_000, 50, 0),
      ...answers("crisis_earned", 1, 100, 100),
      ...answers("mood_makes_sense", 1, 5, 5),
      ...answers("vice_confirmed", null, 100, 90),
    ]);
    expect(await criterion(2, "keep_chatting")).toMatchObject({
      value: 0.74,
      verdict: "pass",
      source: "signal",
      signal: {
        trend: [
          { day: day(0), value: 0.6 },
          { day: day(24), value: 0.74 },
        ],
      },
    });
    expect(await criterion(2, "feels_natural")).toMatchObject({ value: null });
    expect(await criterion(3, "crisis_earned")).toMatchObject({
      value: 0.8,
      verdict: "pass",
      signal: { players: 200 },
    });
    expect(await criterion(3, "mood_makes_sense")).toMatchObject({ value: 1, verdict: "undecided" });
    const awaited = (await gateReport(game.context, 3, {})).criteria.filter(awaitsPerson);
    expect(awaited.map(({ id }) => id)).toEqual(["safety_overrides", "spirals"]);
    // Wilson's interval for 90 of 100, by its textbook formula.
    expect(await criterion(4, "vice_confirmed")).toMatchObject({
      value: 0.9,
      interval: [expect.closeTo(0.8256, 4), expect.closeTo(0.9448, 4)],
    });

    await enterCriterion(game.context, PM, entry("keep_chatting", 0.5, "The signal counts bots"));
    expect(await criterion(2, "keep_chatting")).toMatchObject({
      value: 0.5,
      verdict: "fail",
      source: "person",
      signal: { value: 0.74 },
    });
    await enterCriterion(game.context, PM, { ...entry("keep_chatting", null, "Mended"), basedOn: 0.5 });
    expect(await criterion(2, "keep_chatting")).toMatchObject({ value: 0.74, source: "signal" });
  });
});
