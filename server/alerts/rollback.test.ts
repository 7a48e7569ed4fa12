import { expect, test } from "vitest";
import { listRollouts } from "@/server/rollouts/find";
import { takeOwnStep } from "@/server/rollouts/own-steps";
import { insertLog } from "@/testing/game-rows";
import { CONTROL, playPhase, scoredRows, signature } from "@/testing/gate-games";
import { cohortCounts, steering } from "@/testing/rollout-game";
import { describeOnServer } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";

describeOnServer("rolling back on an alert", () => {
  test("takes a critical alert that concerns a rollout which opted in", async () => {
    const game = await watchedGame();
    const statuses = async () => (await listRollouts(game.context)).map(({ status }) => status);
    for (const [phase, messages] of [
      [2, 3],
      [3, 3],
      [4, 7],
    ] as const)
      await playPhase(game, phase, game.clock.now, { control: CONTROL, treated: { ...CONTROL, messages } });
    for (const phase of [2, 4])
      await takeOwnStep(game.context, phase, signature(), ({ version }) => ({
        kind: "safeguard",
        phase,
        basedOn: version,
        autoRollback: true,
      }));
    await insertLog(game, scoredRows([game.clock.now], { players: 300, latency: 99 }));

    await game.turn();
    expect(await statuses()).toEqual(["rolled_back", "running", "running"]);
    expect(await game.query("select distinct cohort from bayesian_ab_assignments where phase = 2")).toEqual([
      { cohort: "control" },
    ]);
    expect(
      game.receiver.taken.filter(({ text }) => text.includes("Phase 2 is set to roll itself back.")),
    ).toHaveLength(1);
    expect(await game.turn()).toEqual(["phase-3.1:messages_per_session:treated", "latency"]);

    await insertLog(game, scoredRows([game.clock.now], { players: 300, difference: () => 30 }));
    await game.turn();
    await game.turn();
    expect(await statuses()).toEqual(["rolled_back", "running", "rolled_back"]);
    expect(game.receiver.taken.filter(({ text }) => text.includes("rolled back automatically"))).toHaveLength(
      2,
    );
    expect(
      await game.query(
        "select reason from shadowboard.audit_entries where action = 'rollout.roll_back' order by id",
      ),
    ).toEqual([
      { reason: "Critical alert: Phase 2: messages per session in treated past its margin" },
      { reason: "Critical alert: Composite average gap above 10 points" },
    ]);
  });

  test("opting in while one fires says that it rolls back, does so in the step, and tells the webhook", async () => {
    const game = await watchedGame();
    await playPhase(game, 2, game.clock.now, { control: CONTROL, treated: CONTROL });
    const [{ preview, take }, next] = [steering(game.context, 2), steering(game.context, 3)];
    await game.turn();
    const calm = await preview("safeguard", { autoRollback: true });
    expect(calm).toMatchObject({ players: 0, warnings: [] });
    await insertLog(game, scoredRows([game.clock.now], { players: 300, difference: () => 30 }));
    await game.turn();
    await expect(take("safeguard", { autoRollback: true, basis: calm.basis })).rejects.toThrow(
      "Preview it again",
    );
    await next.take("create", { autoRollback: true });
    await expect(next.preview("start")).rejects.toThrow("would roll itself back as soon as it started");

    const treated = (await cohortCounts(game))["2 treated"];
    const { players, warnings, basis } = await preview("safeguard", { autoRollback: true });
    expect([players, warnings.join()]).toEqual([
      treated,
      expect.stringContaining("rolls phase 2 back at once"),
    ]);
    await take("safeguard", { autoRollback: true, basis });
    expect(Object.keys(await cohortCounts(game))).toEqual(["2 control"]);
    await game.turn();
    await game.turn();
    expect(game.receiver.taken.filter(({ text }) => text.includes("rolled back"))).toMatchObject([
      { text: expect.stringContaining(`Phase 2 was rolled back automatically. ${treated} players returned`) },
    ]);
  });
});
