import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { seenGate } from "@/lib/decisions/signing";
import { newExclusionSchema } from "@/lib/exclusions/inputs";
import { DAY_MS } from "@/lib/time/units";
import { listRecords } from "@/server/decisions/records";
import { signGate } from "@/server/decisions/sign";
import { gateReport } from "@/server/gates/report";
import { playerReport } from "@/server/players/report";
import { releasesReport } from "@/server/releases/report";
import { addRelease, withdrawRelease } from "@/server/releases/write-releases";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { PM } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";
import { exclusionsReport } from "./report";
import { addExclusion, withdrawExclusion } from "./write-exclusions";

const wallTime = (daysAgo) => new Date(Date.now() - daysAgo * DAY_MS).toJSON().slice(0, 16);
const keyed = (input) => ({ ...input, idempotencyKey: randomUUID() });

describeOnServer("an incident, a bot and a release", () => {
  test("are left out or compared as direct SQL has it, and a record gives the gate both ways", async () => {
    const { context, query, url } = await testGame();
    await fillGameDatabase(url, { players: 150, rows: 6_000, seed: 0.2 });
    const [from, to, released] = [wallTime(9), wallTime(6), wallTime(20)];
    const incident = `timestamp >= '${from}Z' and timestamp < '${to}Z'`;
    await query(`update bayesian_shadow_log set bayesian_latency_ms = case when ${incident} then 90 else 5 + id % 5 end;
      update bayesian_shadow_log set bay_passion = least(100, bay_passion + 15) where timestamp < '${released}Z'`);
    const [{ bot }] = await query(
      "select user_id as bot from bayesian_shadow_log group by 1 order by count(*) desc limit 1",
    );
    const kept = `not (${incident}) and user_id <> '${bot}'`;
    const count = async (where) =>
      (await query(`select count(*)::int from bayesian_shadow_log where ${where}`))[0].count;
    await syncSummaries(context);

    const exclude = (input) => addExclusion(context, PM, newExclusionSchema.parse(input));
    const outage = keyed({ kind: "time", from, to, reason: "Slow disk" });
    await exclude(outage);
    await exclude(outage);
    await exclude(
      keyed({ kind: "players", players: `${bot.toUpperCase()},\n${bot}`, reason: `Our bot ${bot}` }),
    );
    await expect(exclude(keyed({ ...outage, to: from }))).rejects.toThrow("must come after");
    await expect(exclude(keyed({ ...outage, to: wallTime(-1) }))).rejects.toThrow("future");
    await expect(exclude(keyed({ kind: "players", players: randomUUID(), reason: "?" }))).rejects.toThrow(
      "has no player",
    );
    expect(await exclusionsReport(context)).toMatchObject({
      messages: { excluded: await count(`not (${kept})`), all: await count("true") },
      exclusions: [
        { userIds: [bot], messages: await count(`user_id = '${bot}'`) },
        { messages: await count(incident) },
      ],
    });
    expect(await playerReport(context, bot)).toMatchObject({
      excluded: true,
      messages: await count(`user_id = '${bot}'`),
    });

    const seen = seenGate(await gateReport(context, 1, {}));
    await signGate(context, PM, {
      gate: 1,
      filters: {},
      seen,
      decision: "wait",
      reason: "Soon",
      key: randomUUID(),
    });
    const record = async () => (await listRecords(context, 1, { page: 1, pageSize: 1 })).records[0];
    const { bothWays, standing } = await record();
    const p99 = ({ criteria }) => criteria.find(({ id }) => id === "p99");
    expect([p99(bothWays.applied), p99(bothWays.ignored)]).toMatchObject([
      { value: 9, verdict: "pass" },
      { value: 90, verdict: "fail" },
    ]);
    expect(JSON.stringify(bothWays)).not.toContain(bot);
    expect(standing.changes).toEqual([]);

    expect((await releasesReport(context, {})).comparison).toBeNull();
    await addRelease(context, PM, keyed({ name: "v2", at: released, description: "" }));
    await expect(addRelease(context, PM, keyed({ name: "V2", description: "" }))).rejects.toThrow(
      "this name",
    );
    await expect(releasesReport(context, { after: "v3" })).rejects.toThrow("No release is named “v3”");
    const { comparison, answer } = await releasesReport(context, {});
    const bias = comparison.changes.find(({ label }) => label === "Passion bias");
    const [direct] = await query(`
      with cells as (
        select avg(bay_passion - det_passion) filter (where timestamp < '${released}Z') as before,
               avg(bay_passion - det_passion) filter (where timestamp >= '${released}Z') as after,
               count(*) filter (where timestamp < '${released}Z') * count(*) filter (where timestamp >= '${released}Z') / count(*)::float8 as weight
        from bayesian_shadow_log where ${kept} group by chapter, width_bucket(total_messages, array[1, 11, 51, 201]))
      select sum(weight * (after - before)) / sum(weight) as change from cells`);
    expect(bias).toMatchObject({ outcome: "better", change: { value: expect.closeTo(direct.change, 6) } });
    expect(comparison.messages.after).toBe(await count(`${kept} and timestamp >= '${released}Z'`));
    const { premature } = comparison.sides.after;
    const sinceRelease = await gateReport(context, 1, { from: `${released}Z` });
    expect(premature).toBe(sinceRelease.criteria.find(({ id }) => id === "premature").value);
    expect(answer).toMatch(/^From initial to v2, .* improved/);

    await withdrawRelease(context, PM, keyed({ id: 1, reason: "Wrong day" }));
    await withdrawExclusion(context, PM, keyed({ id: 1, reason: "It was our fault" }));
    await expect(withdrawExclusion(context, PM, keyed({ id: 1, reason: "Again" }))).rejects.toThrow(
      "meanwhile",
    );
    expect(p99(await gateReport(context, 1, {})).value).toBe(90);
    expect((await record()).standing.changes).toEqual([expect.stringContaining("No longer excluded")]);
    expect(
      await query(
        "select action from shadowboard.audit_entries where action ~ '^(release|exclusion)' order by id",
      ),
    ).toHaveLength(5);
  });
});
