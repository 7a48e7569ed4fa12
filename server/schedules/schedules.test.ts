import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { confirmedScheduleSchema } from "@/lib/schedules/inputs";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { deliverAlerts } from "@/server/alerts/deliver";
import { rolloutReport } from "@/server/rollouts/report";
import { approveStep, cancelSchedule, setSchedule } from "@/server/schedules/change";
import { runSchedules } from "@/server/schedules/job";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog } from "@/testing/game-rows";
import { CONTROL, PM, playPhase, scoredRows, signature } from "@/testing/gate-games";
import { addPlayers, assignmentRows, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";

async function scheduledGame(phase: number) {
  const game = await watchedGame();
  const { context, clock, receiver } = game;
  const first = Math.ceil(clock.now / HOUR_MS) * HOUR_MS + 2 * DAY_MS;
  const report = () => rolloutReport(context, String(phase));
  const target = async () => {
    const { rollout, schedule } = await report();
    return { phase, basedOn: rollout.version, version: schedule?.version ?? 0, ...signature() };
  };
  /** Steps as [share, days after the first time, conditions]. */
  async function set(steps: [number, number, object?][], fields = {}) {
    const typed = steps.map(([percentage, day, conditions]) => ({
      percentage: String(percentage),
      earliestAt: new Date(first + day * DAY_MS).toISOString().slice(0, 16),
      ...{ days: "0", players: "0", guardrails: "none_failing" },
      ...{ noCriticalAlert: true, signedGate: false, approval: null, ...conditions },
    }));
    const input = { ...(await target()), steps: typed, failedGates: [], ...fields };
    await setSchedule(context, PM, confirmedScheduleSchema.parse(input));
  }
  /** Runs the job so many days after the first time, and returns what the webhook heard. */
  async function on(day: number, instances = [context]) {
    clock.now = Math.round(first + day * DAY_MS + 5_000);
    await syncSummaries(context);
    await Promise.all(instances.map(runSchedules));
    await deliverAlerts(context);
    return receiver.taken
      .splice(0)
      .map(({ text }) => text.split("\n")[0])
      .join(" | ");
  }
  const share = async () => (await report()).rollout.percentage;
  return { ...game, ...steering(context, phase), first, report, target, set, on, share };
}

describeOnServer("a schedule", () => {
  test("takes each step once and on notice, through holds, an outage and two instances", async () => {
    const game = await scheduledGame(7);
    const { context, take, set, on, share, target } = game;
    await addPlayers(game, playerIds(1, 100));
    await take("create", { percentage: "10" });
    await expect(
      set([
        [10, 0],
        [10, 1],
      ]),
    ).rejects.toThrow("must be above 10%");
    await expect(set([[10, -3]])).rejects.toThrow("has passed");
    await set([
      [10, 0],
      [25, 1, { approval: "admin" }],
      [50, 6],
      [75, 7],
      [100, 8],
    ]);
    const both = [context, await game.newInstance()];

    expect(await on(-1.01)).toBe("");
    expect(await on(-1, both)).toMatch(/^Notice: Phase 7: the step to 10% is coming up[^|]*$/);
    expect(await on(-0.01)).toBe("");
    const heard = await on(0, both);
    const enrolled = (await assignmentRows(game)).length;
    expect(heard).toContain(`the step to 10% was taken. It enrolled ${enrolled} player`);
    expect(await on(0.01)).toContain("As things stand it will be held. It needs the approval of an admin.");
    expect(await on(1, both)).toMatch(/^Warning: Phase 7: the step to 25% is held[^|]*$/);
    expect(await on(1.4)).toBe("");

    const seen = await target();
    await expect(approveStep(context, { ...PM, role: "editor" }, seen)).rejects.toThrow("of an admin");
    await approveStep(context, PM, seen);
    await approveStep(context, PM, seen);
    await expect(cancelSchedule(context, PM, { ...seen, key: randomUUID() })).rejects.toThrow(
      "Approved the step",
    );
    expect(await on(1.5)).toContain("has a new time");
    expect([await on(2), await share()]).toEqual([expect.stringContaining("is coming up"), 10]);
    expect([await on(3), await share()]).toEqual([expect.stringContaining("was taken"), 25]);

    // The server is down over three steps.
    expect(await on(9.2)).toContain("the step to 50% is held. Its time passed");
    await on(9.21);
    const shares = [];
    for (const day of [10, 11, 11.01, 12]) shares.push(await on(day).then(share));
    expect(shares).toEqual([25, 50, 50, 75]);
    expect(
      await game.query(
        "select actor, after ->> 'percentage' as share from shadowboard.audit_entries where action in ('rollout.start', 'rollout.ramp') order by id",
      ),
    ).toEqual(["10", "25", "50", "75"].map((share) => ({ actor: "Shadowboard", share })));
  });

  test("gives way to whatever a person does", async () => {
    const game = await scheduledGame(7);
    const { take, preview, set, on, share, report } = game;
    await addPlayers(game, playerIds(1, 20));
    await game.launch({ percentage: "10" });
    await set([
      [25, 0],
      [50, 1],
      [75, 9],
      [100, 10],
    ]);
    const basedOn = (await report()).rollout.version;
    await on(0);
    await expect(take("ramp", { basedOn, percentage: "30" })).rejects.toThrow(
      "Ramped to 25%, by Shadowboard",
    );
    await take("pause", { basedOn });
    expect(await on(1)).toContain("is held. The rollout is paused.");
    await take("resume");
    expect([await on(1.005), await share()]).toEqual([expect.stringContaining("has a new time"), 25]);

    expect((await preview("ramp", { percentage: "60" })).notes).toContain(
      "This stands for the scheduled step to 50%.",
    );
    await take("ramp", { percentage: "60" });
    expect([await on(2), await share()]).toEqual([expect.stringContaining("is called off"), 60]);
    await take("ramp", { percentage: "5" });
    expect([await on(9), await share()]).toEqual(["", 5]);
    expect((await report()).schedule?.answer).toContain("lowered by hand");

    await set([[25, 10]]);
    await on(9.5);
    await take("roll_back");
    expect([await on(10), await share()]).toEqual([expect.stringContaining("was rolled back"), 5]);

    await take("create", { percentage: "10" });
    await set([[10, 12]]);
    await take("roll_back");
    expect((await report()).schedule?.stopped).toBe("Phase 7 was rolled back.");
  });

  test("is held by a failing guardrail, a critical alert, too few players and an unsigned gate", async () => {
    const game = await scheduledGame(2);
    await playPhase(game, 2, game.clock.now, { control: CONTROL, treated: { ...CONTROL, messages: 3 } });
    await syncSummaries(game.context);
    await expect(game.set([[10, 0]])).rejects.toThrow("gate 2 has not passed");
    await game.set([[10, 0, { players: "401", signedGate: true }]]);
    await insertLog(game, scoredRows([game.first - MINUTE_MS], { players: 300, difference: () => 30 }));
    const heard = await game.on(0);
    for (const reason of [
      "It needs 401 measured players, and has 400.",
      "A guardrail is failing: messages per session.",
      "Composite average gap above 10 points",
      "Nobody has signed gate 2.",
    ])
      expect(heard).toContain(reason);
    expect(await game.share()).toBe(0);
  });
});
