import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { findScenario } from "@/db/tuning/saved-scenarios";
import { readScenario } from "@/lib/tuning/scenario";
import { agreementReport } from "@/server/agreement/report";
import { syncSummaries } from "@/server/summaries/sync";
import { fitReport } from "@/server/tuning/fit";
import { scenarioReport } from "@/server/tuning/report";
import { askedScenario, removeScenario, savedScenarios, saveScenario } from "@/server/tuning/saved-scenarios";
import { insertLog, playerId } from "@/testing/game-rows";
import { PM } from "@/testing/gate-games";
import { adjustedPlay, logRowsOf } from "@/testing/planted-play";
import { PERIOD, simulatedPlay } from "@/testing/simulated-play";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

const JUNE = { from: PERIOD.from, to: PERIOD.to };

async function gameOf(rows, prepare = (game) => game) {
  const game = prepare(await testGame());
  await insertLog(game, rows);
  await syncSummaries(game.context);
  return game;
}

/** In Postgres's decimal arithmetic. `score` and `bar` are over a log row, and `seen` picks the view's rows. */
async function direct(game, { score = "bay_composite", margin = "0", run = 1, seen = "true" }) {
  const [{ mae, bias, pearson, ...counts }] = await game.query(`
    with scored as (
      select *, ${score} as tuned, 50 + 5 * chapter as boss, ${seen} as seen from bayesian_shadow_log
      where num_nulls(bay_trust, det_composite) = 0 and "timestamp" < '2026-06-29Z'
    ), runs as (
      select *, count(*) filter (where tuned >= boss + ${margin}) over (
        partition by user_id, chapter order by "timestamp" rows ${run - 1} preceding) = ${run} as reached from scored
    ), bosses as (
      select bool_or(seen and reached) and not bool_or(det_composite >= boss) as premature,
             bool_or(seen and det_composite >= boss) and not bool_or(reached) as missed
      from runs group by user_id, chapter
    )
    select avg(abs(tuned - det_composite))::float8 as mae, avg(tuned - det_composite)::float8 as bias,
           corr(tuned, det_composite) as pearson, (select count(*)::int from bosses where premature) as premature,
           (select count(*)::int from bosses where missed) as missed
    from scored where seen`);
  const near = (value) => expect.closeTo(value, 9);
  return { mae: near(mae), bias: near(bias), pearson: near(pearson), ...counts };
}

describeOnServer("tuning", () => {
  test("a scenario's figures are those of direct SQL, in any view", async () => {
    const rows = logRowsOf(simulatedPlay(3)).map((row, index) =>
      index % 50 ? row : { ...row, bay_trust: null },
    );
    const game = await gameOf(rows, withRollups);
    const scenario = {
      adjustments: [
        { metric: "trust", chapter: 3, offset: 8 },
        { metric: "trust", experience: "1-10", scale: 1.75, offset: -20.5 },
        { chapter: 5, offset: -1.25 },
      ],
      weights: { intimacy: 0.35, passion: 0.2 },
      margins: { 1: -1, 3: 1.1 },
    } as const;
    const lowered = (score) => `greatest(0, least(100, ${score} - case chapter when 5 then 1.25 else 0 end))`;
    const raised = "(bay_trust + case chapter when 3 then 8 else 0 end)";
    const trust = `case when total_messages <= 10 then ${raised} * 1.75 - 20.5 else ${raised} end`;
    const score = `round(0.35 * ${lowered("bay_intimacy")} + 0.2 * ${lowered("bay_passion")}
      + 0.25 * ${lowered(trust)} + 0.2 * ${lowered("bay_secureness")}, 2)`;
    const margin = "case chapter when 1 then -1 when 3 then 1.1 else 0 end";

    const views = [
      [JUNE, "true", 1],
      [JUNE, "true", 3],
      [
        { ...JUNE, from: "2026-06-15", experience: "not:11-50" },
        `"timestamp" >= '2026-06-15Z' and total_messages not between 11 and 50`,
        2,
      ],
    ] as const;
    for (const [filters, seen, run] of views) {
      const report = await scenarioReport(game.context, filters, {
        ...scenario,
        confirmMessages: run,
      });
      expect(report.before).toMatchObject(await direct(game, { seen }));
      expect(report.after).toMatchObject(await direct(game, { score, margin, run, seen }));
      const { premature, missed } = await direct(game, { score, margin: "1.5", run, seen });
      expect(report.curve).toContainEqual({ margin: 1.5, premature, missed });
      expect(report.after.premature * report.after.missed).toBeGreaterThan(0);
      if (filters === JUNE) expect(report.excluded).toBe(Math.ceil(rows.length / 50));

      // Here most messages are left alone, and come from the rollups.
      const narrow = await scenarioReport(game.context, filters, { adjustments: [scenario.adjustments[0]] });
      const rest = "0.3 * bay_intimacy + 0.25 * bay_passion + 0.2 * bay_secureness";
      expect(narrow.after).toMatchObject(
        await direct(game, { score: `round(${rest} + 0.25 * least(100, ${raised}), 2)`, seen }),
      );
    }
  });

  test("a finding's scenario and a fit undo a planted bias, and a sound scorer is left alone", async () => {
    const play = simulatedPlay(7);
    const sound = await gameOf(logRowsOf(play));
    const best = await direct(sound, {});
    const untouched = await fitReport(sound.context, JUNE, {});
    expect(untouched).toMatchObject({ heldOut: { before: best, after: best } });
    expect(untouched.scenario).toEqual({});

    const plant = [{ metric: "trust", chapter: 3, offset: 12 }];
    const { context } = await gameOf(logRowsOf(adjustedPlay(play, plant)), withRollups);
    const { findings, thresholds } = await agreementReport(context, JUNE);
    const link = new URL(findings.find(({ kind }) => kind === "bias").tuningHref, "http://localhost");
    const tried = await scenarioReport(context, JUNE, readScenario(link.searchParams.get("scenario")));
    expect(tried.before).toMatchObject({ premature: thresholds.premature, missed: thresholds.missed });
    expect(tried.after.mae).toBeCloseTo(untouched.heldOut.before.mae, 1);
    expect(tried.change.mae.interval[1]).toBeLessThan(0);

    const { scenario, heldOut } = await fitReport(context, JUNE, {});
    expect(scenario).toEqual({ adjustments: [{ ...plant[0], offset: expect.closeTo(-12, -0.3) }] });
    expect(heldOut.after.mae).toBeCloseTo(untouched.heldOut.before.mae, 1);

    const maxMissed = 4 * thresholds.missed;
    const careful = await fitReport(context, JUNE, { aim: "premature", maxMissed });
    expect(careful.heldOut.after.premature).toBeLessThan(thresholds.premature / 2);
    expect(careful.heldOut.after.missed).toBeLessThanOrEqual(maxMissed);
  });

  test("the failing gate leads the findings, with its cases; a scenario is saved with its prediction", async () => {
    const message = (player, day, det, bay, chapter = 1) => ({
      user_id: playerId(player),
      timestamp: `2026-06-${day}T10:00Z`,
      chapter,
      det_composite: det,
      ...Object.fromEntries(
        ["composite", "intimacy", "passion", "trust", "secureness"].map((name) => [`bay_${name}`, bay]),
      ),
    });
    const rows = [
      message(1, "02", 54, 50),
      message(1, "12", 40, 55),
      message(2, "27", 52, 56),
      message(3, "12", 51, 57.2),
      message(4, "26", 50, 55),
      message(4, "27", 50, 50, 2),
      message(5, "27", 56, 52.5),
      ...[6, 7, 8, 9, 10].map((player) => message(player, "20", 60, 57)),
    ];
    const { context } = await gameOf(rows, withRollups);
    const filters = { ...JUNE, from: "2026-06-10" };
    const [first] = (await agreementReport(context, filters)).findings;
    expect(first.headline).toBe("Gate 1 fails on premature boss thresholds: 4, and must be 0");
    expect(first.detail).toBe(
      "Of those, 1 is a near miss (within a point), 1 is pending (a median 3.0 points short) and 2 are settled (a median 4.5 points short). " +
        "A margin cannot meet the limit of 0 premature thresholds at a fair cost: going from none to 2.5 points removes 4 of them, but takes missed thresholds from 1 to 6.",
    );

    const scenario = { margins: { 1: 0.5 } };
    const { thresholds, changed } = await scenarioReport(context, filters, scenario);
    expect(thresholds.cases).toEqual([
      { userId: playerId(3), chapter: 1, outcome: "premature", kind: "settled", distance: 4 },
      { userId: playerId(2), chapter: 1, outcome: "premature", kind: "pending", distance: 3 },
      { userId: playerId(5), chapter: 1, outcome: "missed", kind: "pending", distance: 3 },
    ]);
    expect(changed.bosses.map(({ userId }) => userId).sort()).toEqual([playerId(1), playerId(4)]);

    const saving = { name: "Half a point", scenario, filters, idempotencyKey: randomUUID() };
    await saveScenario(context, PM, saving);
    await saveScenario(context, PM, saving);
    const twin = { ...saving, name: "half A point", idempotencyKey: randomUUID() };
    await expect(saveScenario(context, PM, twin)).rejects.toThrow("already saved");
    const saved = await savedScenarios(context);
    expect(saved).toMatchObject([{ predicted: { before: { premature: 4 }, after: { premature: 2 } } }]);
    expect(await askedScenario(context, { saved: "half a point" })).toEqual(scenario);

    await removeScenario(context, PM, saved[0].id);
    await expect(removeScenario(context, PM, saved[0].id)).rejects.toThrow("removed meanwhile");
    await expect(askedScenario(context, { saved: "Half a point" })).rejects.toThrow("No saved scenario");
    expect(await context.db.read("test", (tx) => findScenario(tx, saved[0].id))).toEqual(saved[0]);
  });
});
