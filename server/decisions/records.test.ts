import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { seenGate } from "@/lib/decisions/signing";
import { parseFilters } from "@/lib/filters";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { listRecords, readRecord } from "@/server/decisions/records";
import { signGate } from "@/server/decisions/sign";
import { enterCriterion } from "@/server/gates/enter-criterion";
import { gateReport } from "@/server/gates/report";
import { reviseLimits } from "@/server/gates/revise-limits";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { CONTROL, daysBefore, entry, PM, playPhase, scoredRows, signature } from "@/testing/gate-games";
import { describeOnServer, type TestGame, testGame } from "@/testing/test-game";

const NOW = Date.parse("2026-06-10T12:40:00Z");

/** What a form opened now would send. */
async function signing(context, changes = {}) {
  const input = { gate: 1, filters: { chapter: "1" }, decision: "wait", ...signature(), ...changes } as const;
  return { ...input, seen: seenGate(await gateReport(context, input.gate, parseFilters(input.filters))) };
}

async function frozenGame() {
  const game = await testGame();
  game.context.now = () => NOW;
  return game;
}

async function signed(game: TestGame, changes = {}) {
  await syncSummaries(game.context);
  const id = await signGate(game.context, PM, await signing(game.context, changes));
  const reread = async () => {
    await syncSummaries(game.context);
    return readRecord(game.context, id);
  };
  /** What the record says of some SQL, which is then undone. */
  const changesAfter = async (statement: string) => {
    await game.query(`create table saved as table bayesian_shadow_log; ${statement}`);
    const { changes } = (await reread()).standing;
    await game.query(
      "truncate bayesian_shadow_log; insert into bayesian_shadow_log table saved; drop table saved",
    );
    return changes;
  };
  return { ...game, id, record: await readRecord(game.context, id), reread, changesAfter };
}

/** Four earlier days, this morning and the hour under way, and one day of another chapter. */
async function signedShadow(changes = {}) {
  const game = await frozenGame();
  await insertLog(game, scoredRows([...daysBefore(NOW, 4), NOW - 3 * HOUR_MS, NOW - 2 * MINUTE_MS]));
  await insertLog(game, scoredRows([NOW - 2 * DAY_MS], { chapter: 2 }));
  return signed(game, changes);
}

describeOnServer("decision records", () => {
  test("a record reads the same through new traffic and until the whole log is pruned", async () => {
    const game = await signedShadow();
    const { standing, ...asSigned } = game.record;
    expect(standing).toEqual({ changes: [], unchecked: null });

    await insertLog(
      game,
      scoredRows([NOW - MINUTE_MS, NOW + MINUTE_MS, NOW + HOUR_MS, NOW + DAY_MS], { difference: () => 20 }),
    );
    for (const later of [2 * HOUR_MS, 3 * DAY_MS]) {
      game.context.now = () => NOW + later;
      expect(await game.reread()).toEqual(game.record);
    }
    game.context.now = () => NOW + 88 * DAY_MS;
    await game.query(`delete from bayesian_shadow_log where "timestamp" < '2026-06-08'`);
    const pruned = "Messages of 2 days (Jun 6 – Jun 7, 2026) have since been pruned from the log.";
    expect((await game.reread()).standing).toEqual({ changes: [], unchecked: pruned });
    await game.query("delete from bayesian_shadow_log");
    expect(await game.reread()).toEqual({
      ...asSigned,
      standing: { changes: [], unchecked: expect.stringContaining("5 days") },
    });
  });

  test("any other change to its rows outdates it, and says what and when", async () => {
    const { changesAfter, reread } = await signedShadow();
    const update = (set: string, where: string) =>
      changesAfter(`update bayesian_shadow_log set ${set} where ${where}`);
    const june8 = `"timestamp"::date = '2026-06-08' and user_id = '${playerId(3)}'`;
    const scores = "Scores or chapters were changed on";

    expect(await update("bay_composite = 50", `${june8} and chapter = 2`)).toEqual([]);
    expect(await update("bay_composite = 50", june8)).toEqual([`${scores} Jun 8, 2026`]);
    expect(
      await update("bay_composite = bay_composite + 9, det_composite = det_composite + 9", june8),
    ).toHaveLength(1);
    expect(await update("bay_composite = 50", `"timestamp" > '2026-06-10 12:00Z'`)).toEqual([
      `${scores} Jun 10, 2026`,
    ]);
    expect(await update("bayesian_latency_ms = 9", `"timestamp" > '2026-06-09'`)).toEqual([
      "Latencies were changed on 2 days (Jun 9 – Jun 10, 2026)",
    ]);
    expect(await update("chapter = 1", june8)).toEqual(["1 message was added to Jun 8, 2026"]);
    expect(await changesAfter(`delete from bayesian_shadow_log where user_id = '${playerId(1)}'`)).toEqual([
      "6 messages were removed from 5 days (Jun 6 – Jun 10, 2026)",
    ]);
    expect((await reread()).standing.changes).toEqual([]);
  });

  test("a rollout's record rests on its arms' messages, not on their scores", async () => {
    const game = await frozenGame();
    await playPhase(game, 2, NOW, {
      control: { ...CONTROL, players: 4 },
      treated: { ...CONTROL, players: 4 },
    });
    const { changesAfter } = await signed(game, { gate: 2 });
    expect(await changesAfter("update bayesian_shadow_log set bay_composite = 1, det_composite = 2")).toEqual(
      [],
    );
    expect(
      await changesAfter(`delete from bayesian_shadow_log where user_id = '${playerId(210_000)}'`),
    ).toEqual(["8 messages were removed from 2 days (May 31 – Jun 7, 2026)"]);
  });

  test("its own limits and entries outdate it, and so does tampering", async () => {
    const { context, query, reread } = await signedShadow();
    await reviseLimits(context, PM, {
      limits: { ...DEFAULT_LIMITS, compositeMae: 4, spirals: 0.5 },
      basedOn: 0,
      ...signature(),
    });
    await enterCriterion(context, PM, entry("useful_for_debugging", 0));
    await query("update shadowboard.decision_records set document = replace(document, 'weekly', 'daily')");
    expect((await reread()).standing.changes).toEqual([
      "The stored record was altered: it no longer matches its digest",
      "Composite average gap below: 5 points → 4 points",
      "An engineer finds the state useful for debugging: not recorded → No",
    ]);
  });

  test("signing stores one record with no player's id, and refuses to pass a correction off as saved", async () => {
    const { context, query } = await signedShadow();
    await enterCriterion(context, PM, entry("useful_for_debugging", 1, `See ${playerId(10)} or 00000000`));
    const input = await signing(context, {
      reason: `Because of ${playerId(11).toUpperCase()}, 00000000 and commit 1c8e84f0`,
    });
    await Promise.all([signGate(context, PM, input), signGate(context, PM, input)]);
    for (const correction of [{ decision: "go" }, { reason: "Another" }] as const)
      await expect(signGate(context, PM, { ...input, ...correction })).rejects.toThrow(
        /signed after all, as “Wait”/,
      );

    expect((await listRecords(context, 1, { page: 1, pageSize: 5 })).total).toBe(2);
    expect(await query("select from shadowboard.audit_entries where action = 'gate.sign'")).toHaveLength(2);
    const [stored] = await query("select * from shadowboard.decision_records where id = $1", [input.key]);
    expect(stored!.digest).toBe(createHash("sha256").update(stored!.document).digest("hex"));
    expect(stored!.document).toContain("Because of [a player], [a player] and commit 1c8e84f0");
    expect(stored!.document).toContain("See [a player] or [a player]");
    expect(stored!.document).not.toContain("00000000-0000-4000");
  });

  test("a signature is refused over anything that its signer has not seen, though the verdict stands", async () => {
    const game = await frozenGame();
    const { context } = game;
    const difference = (player) => player % 3;
    await insertLog(game, scoredRows(daysBefore(NOW, 4), { difference }));
    await syncSummaries(context);
    const signAfter = async (change) => {
      const input = await signing(context);
      await change();
      await syncSummaries(context);
      expect((await signing(context)).seen.verdict).toBe("undecided");
      return signGate(context, PM, input).then(
        () => "signed",
        ({ message }) => message,
      );
    };
    const revise = (basedOn, limits) => () =>
      reviseLimits(context, PM, { limits: { ...DEFAULT_LIMITS, ...limits }, basedOn, ...signature() });

    expect(await signAfter(revise(0, { spirals: 0.5 }))).toBe("signed");
    expect(
      await signAfter(() => insertLog(game, scoredRows([NOW - HOUR_MS], { difference, players: 5 }))),
    ).toBe("signed");
    expect(await signAfter(revise(1, { compositeMae: 9 }))).toContain(
      "Composite average gap below: 5 points → 9 points",
    );
    expect(await signAfter(() => enterCriterion(context, PM, entry("useful_for_debugging", 1)))).toContain(
      "useful for debugging: now Yes",
    );
    expect(
      await signAfter(() => game.query("update bayesian_shadow_log set bay_composite = det_composite + 3")),
    ).toMatch(/\(MAE\): now 3.00/);
    expect(await game.query("select from shadowboard.decision_records")).toHaveLength(2);
  });

  test("nothing can be signed before the log is summarised", async () => {
    const { context } = await testGame();
    await expect(signGate(context, PM, await signing(context))).rejects.toThrow(/still being summarised/);
  });
});
