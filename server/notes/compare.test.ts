import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { describeOnServer, testGame } from "@/testing/test-game";
import { compareAround } from "./compare";

describeOnServer("the comparison around a note", () => {
  test("waits for the summaries, and then matches direct SQL on each side", async () => {
    const { context, query, url } = await testGame();
    await fillGameDatabase(url, { players: 300, rows: 20_000, seed: 0.2 });
    const midnight = Math.floor(Date.now() / DAY_MS - 12) * DAY_MS;
    const at = midnight + DAY_MS / 2;
    await query(
      "update bayesian_shadow_log set bay_passion = least(100, bay_passion + 9) where timestamp >= $1",
      [new Date(at)],
    );
    expect(await compareAround(context, at, 7, {})).toMatchObject({
      changes: [],
      answer: expect.stringContaining("still being read"),
    });

    await syncSummaries(context);
    const { changes, messages, answer } = await compareAround(context, at, 7, { chapter: 2 });
    for (const [side, start, end] of [
      ["before", midnight - 7 * DAY_MS, at],
      ["after", at, midnight + 8 * DAY_MS],
    ]) {
      const [direct] = await query(
        `select count(*)::int, avg(bay_passion - det_passion)::float8 as bias,
                (percentile_disc(0.99) within group (order by bayesian_latency_ms))::float8 as p99
         from bayesian_shadow_log where chapter = 2 and timestamp >= $1 and timestamp < $2`,
        [new Date(start), new Date(end)],
      );
      const figure = (name) => changes.find(({ label }) => label === name)[side];
      expect([messages[side], figure("Passion bias"), figure("p99 latency")]).toEqual([
        direct.count,
        expect.closeTo(direct.bias, 9),
        direct.p99,
      ]);
    }
    expect(answer).toContain("passion average gap worsened");
    expect((await compareAround(context, Date.now(), 7, {})).answer).toContain("no messages since this note");
    expect((await compareAround(context, at - 200 * DAY_MS, 7, {})).answer).toContain(
      "no messages from the days before",
    );
  });
});
