import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { addExclusion } from "@/server/exclusions/write-exclusions";
import { syncSummaries } from "@/server/summaries/sync";
import { PM } from "@/testing/gate-games";
import { assign, play, playerIds } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";
import { rolloutSummary } from "./report";

describeOnServer("a rollout under exclusions", () => {
  test("loses the excluded players, and the excluded hours from both its messages and its time", async () => {
    const game = await testGame();
    const start = (Math.floor(Date.now() / DAY_MS) - 10) * DAY_MS;
    const ids = playerIds(1, 8);
    await assign(game, ids.slice(0, 4), "control", start);
    await assign(game, ids.slice(4), "treatment", start);
    for (const day of [-1, 0, 1, 2, 7]) await play(game, ids, start + day * DAY_MS + HOUR_MS);
    await syncSummaries(game.context);
    const exclude = (input) =>
      addExclusion(game.context, PM, { ...input, reason: "Test", idempotencyKey: randomUUID() });
    const wallTime = (days) => new Date(start + days * DAY_MS).toJSON().slice(0, 16);
    await exclude({ kind: "time", from: wallTime(1), to: wallTime(2.5) });
    await exclude({ kind: "time", from: wallTime(2), to: wallTime(3) });
    await exclude({ kind: "players", players: [ids[0]] });

    const [kept, all] = [
      await rolloutSummary(game.context, "2"),
      await rolloutSummary(game.context, "2", { exclusions: "off" }),
    ];
    expect([kept.arms, all.arms]).toMatchObject([
      [
        { players: 3, messages: 6 },
        { players: 4, messages: 8 },
      ],
      [
        { players: 4, messages: 16 },
        { players: 4, messages: 16 },
      ],
    ]);
    expect((all.arms[1].playerDays - kept.arms[1].playerDays) / 4).toBeCloseTo(2, 2);
    const retained = ({ outcomes }) =>
      ["retention_d1", "retention_d7"].map((name) => outcomes[name].treatment.raw.control);
    expect([retained(kept), retained(all)]).toEqual([
      [null, 1],
      [1, 1],
    ]);
  });
});
