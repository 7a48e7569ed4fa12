import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { seenGate } from "@/lib/decisions/signing";
import { statusMarkdown } from "@/lib/status/document";
import { nextPostAt } from "@/lib/status/weekly-post";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { setWebhook } from "@/server/alerts/webhook";
import { auditReport } from "@/server/audit/report";
import { readRecord } from "@/server/decisions/records";
import { signGate } from "@/server/decisions/sign";
import { gateReport } from "@/server/gates/report";
import { statusReport } from "@/server/status/report";
import { postStatusIfDue, readWeeklyPost, setWeeklyPost } from "@/server/status/weekly-post";
import { markSynced, syncSummaries } from "@/server/summaries/sync";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { CONTROL, daysBefore, PM, playPhase, scoredRows } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";
import { startReceiver } from "@/testing/webhook-receiver";

/** A Wednesday. */
const NOW = Date.parse("2026-03-18T12:00:00Z");

test("the weekly post keeps its hour on the wall across a change of clocks", () => {
  const at = (now: string) =>
    nextPostAt("Monday", { now: Date.parse(now), timeZone: "America/New_York" }).toISOString();
  expect(at("2026-03-02T13:59:00Z")).toBe("2026-03-02T14:00:00.000Z");
  expect(at("2026-03-02T14:00:00Z")).toBe("2026-03-09T13:00:00.000Z");
});

describeOnServer("the status", () => {
  test("follows a project from an empty log to a harmful rollout, and is posted once a week", async () => {
    const game = await testGame();
    const { context } = game;
    let now = NOW;
    context.now = () => now;
    const status = () => syncSummaries(context).then(() => statusReport(context));
    const sign = async (gate: 1 | 2, decision: "go" | "wait") => {
      const seen = seenGate(await gateReport(context, gate, {}));
      const input = { gate, filters: {}, seen, decision, reason: "Agreed", key: randomUUID() };
      return readRecord(context, await signGate(context, PM, input));
    };
    expect(await status()).toMatchObject({ phase: 1, next: { href: "/import", expectedOn: null } });

    // Ten of the 28 days that gate 1 needs, so 18 are left.
    await insertLog(game, scoredRows(daysBefore(NOW, 10)));
    await insertStates(game, [
      {
        user_id: playerId(1),
        state_json: { recent_valences: Array(20).fill(-0.5) },
        updated_at: new Date(NOW - HOUR_MS),
      },
      {
        user_id: playerId(2),
        state_json: { recent_valences: Array(20).fill(0.5) },
        updated_at: new Date(NOW - HOUR_MS),
      },
    ]);
    const early = await status();
    expect(early.answer).toBe("Not decided yet: 4 of 6 checks pass at gate 1 (Shadow), and none fails.");
    expect(early.next.expectedOn).toBe("2026-04-05");
    expect(early.risks.map(({ text }) => text)).toEqual([
      "1 of 2 active players (50.0%) is over the safety limit.",
    ]);
    expect(early.changes[0]!.text).toBe(
      "The average gap between the scorers was 1.0 points, as in the week before.",
    );

    await game.query(
      "update bayesian_shadow_log set bay_composite = det_composite - 7, bayesian_latency_ms = 40",
    );
    const failing = await status();
    expect(failing.answer).toBe("Not ready: 2 of 6 checks fail at gate 1 (Shadow).");
    expect(failing.findings.map(({ text }) => text).join()).toMatch(/composite.* 7\.0 points/i);
    const first = await sign(1, "go");
    expect(first.evidence!.findings[0]!.headline).toMatch(/7\.00 points/);
    const signed = await status();
    expect(signed).toMatchObject({ phase: 2, next: { text: "Start the rollout of phase 2." } });
    expect(signed.risks.map(({ text }) => text)).toContain(
      "Gate 1 fails today, though the team has gone on from it.",
    );

    await playPhase(game, 2, NOW, { control: CONTROL, "*new*": { ...CONTROL, messages: 3 }, calm: CONTROL });
    const harmed = await status();
    expect(harmed.answer).toMatch(/Phase 2 is rolling out, and should be rolled back\.$/);
    expect(harmed.next).toMatchObject({ href: "/cohorts/2", expectedOn: "2026-03-18" });
    expect(statusMarkdown(harmed, undefined)).toContain("in \\*new\\*");
    const { rollout } = (await sign(2, "wait")).evidence!;
    expect(rollout).toMatchObject({ phase: 2, players: 600, advice: { action: "roll_back" } });

    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    await expect(setWeeklyPost(context, PM, { day: "Friday", basedOn: null })).rejects.toThrow(
      "Set the webhook",
    );
    await setWebhook(context, PM, receiver.url);
    await setWeeklyPost(context, PM, { day: "Friday", basedOn: null });
    await expect(setWeeklyPost(context, PM, { day: "Monday", basedOn: null })).rejects.toThrow("Friday");
    const postAt = async (at: number) => {
      now = at;
      await markSynced(context, now);
      await Promise.all([postStatusIfDue(context), postStatusIfDue(context)]);
      return [receiver.requests, receiver.taken.length];
    };
    expect(await postAt(NOW + DAY_MS)).toEqual([0, 0]);
    receiver.answer = 500;
    expect(await postAt(NOW + 2 * DAY_MS)).toEqual([1, 0]);
    receiver.answer = 200;
    expect(await postAt(NOW + 2 * DAY_MS + HOUR_MS)).toEqual([2, 1]);
    expect(await postAt(NOW + 3 * DAY_MS)).toEqual([2, 1]);
    expect(await readWeeklyPost(context)).toMatchObject({
      dueAt: new Date("2026-03-27T09:00Z"),
      failure: null,
    });
    expect(receiver.taken[0]!.text).toContain("Next decision");
    expect(receiver.taken[0]!.text).not.toMatch(/[0-9a-f]{8}/);

    const actions = async (role: "admin" | "viewer", query = {}) =>
      (await auditReport(context, { ...PM, role }, query)).entries.map(({ action }) => action);
    expect(await actions("admin")).toEqual(["status.schedule", "webhook.set", "gate.sign", "gate.sign"]);
    expect(await actions("viewer")).toEqual(["status.schedule", "gate.sign", "gate.sign"]);
    expect(await actions("viewer", { area: "webhook" })).toEqual([]);
    await expect(actions("viewer", { range: "7d" })).rejects.toThrow("cannot be filtered by range");
  }, 120_000);
});
