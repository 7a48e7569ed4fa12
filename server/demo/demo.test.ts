import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { rows } from "@/db/database";
import { claimDataset, datasetOrigin } from "@/db/dataset";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";
import { DAY_MS, SECOND_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { ensureDemo } from "@/server/demo/ensure-demo";
import { demoJob } from "@/server/demo/job";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";
import { spawnCli } from "@/testing/run-cli";
import { describeOnServer, temporaryFolder, testContext, testGame } from "@/testing/test-game";

const quiet = () => {};
const ask = (context, query: string) => context.db.write("test", (tx) => rows(tx, sql.raw(query)));
const messagesIn = async (context) =>
  (await ask(context, "select count(*)::int from bayesian_shadow_log"))[0].count;

describeOnServer("a game's own database", () => {
  test("never gets the demo", async () => {
    const { context } = await testGame();
    await ensureDemo(context, quiet);
    await demoJob.run(context);
    expect([await messagesIn(context), await context.db.read("test", datasetOrigin)]).toEqual([0, null]);
  });
});

test("an embedded database that is kept empty, or holds an import, gets no demo", async () => {
  const context = await testContext({ SHADOWBOARD_DATA_DIR: temporaryFolder() });
  await demoJob.run(context);
  await context.db.write("test", (tx) => claimDataset(tx, "import"));
  await ensureDemo(context, quiet);
  expect([await messagesIn(context), await context.db.read("test", datasetOrigin)]).toEqual([0, "import"]);
});

describe("the demo, filled after a first start was killed half way", () => {
  const environment = { SHADOWBOARD_DATA_DIR: mkdtempSync(join(tmpdir(), "shadowboard-test-")) };
  let now = Date.UTC(2026, 5, 10, 4);
  let context: Context;
  let leftByKill: unknown[];
  const one = async (query: string) => (await ask(context, query))[0];
  const since = (at: number) => `"timestamp" >= '${new Date(at).toISOString()}'`;

  async function runLive(seconds: number) {
    for (const end = now + seconds * SECOND_MS; now < end; ) {
      now += 10 * SECOND_MS;
      await demoJob.run(context);
    }
  }

  beforeAll(async () => {
    const first = spawnCli(["start", "--port", "0"], environment);
    first.stderr.on("data", (text) => /demo: [1-9]\d%/.test(text) && first.kill("SIGKILL"));
    expect((await once(first, "exit"))[1]).toBe("SIGKILL");
    context = { ...(await openContext(readSettings(environment), "silent")), now: () => now };
    leftByKill = [await messagesIn(context), await context.db.read("test", datasetOrigin)];
    await ensureDemo(context, quiet);
  });

  afterAll(async () => {
    await context.close();
    rmSync(environment.SHADOWBOARD_DATA_DIR, { recursive: true });
  });

  test("the killed start left nothing, and the next one marks the data as simulated", async () => {
    expect(leftByKill).toEqual([0, null]);
    expect(await context.db.read("test", datasetOrigin)).toBe("demo");
  });

  test("the scorers agree, except on trust in chapter 3 and at a cold start", async () => {
    const found = await one(`
      select corr(det_composite, bay_composite) as r, avg(abs(bay_composite - det_composite))::float8 as mae,
             avg(bay_trust - det_trust) filter (where chapter = 3)::float8 as trust3,
             avg(bay_trust - det_trust) filter (where chapter <> 3)::float8 as trust,
             avg(abs(bay_composite - det_composite)) filter (where total_messages <= 10)::float8 as cold
      from bayesian_shadow_log
      where bay_composite <> 'NaN' and "timestamp" >= (select max(at) from shadowboard.releases)`);
    expect(found.r).toBeGreaterThan(0.85);
    expect(found.mae).toBeLessThan(5);
    expect(found.trust3).toBeLessThan(-6);
    expect(Math.abs(found.trust)).toBeLessThan(1.5);
    expect(found.cold).toBeGreaterThan(1.5 * found.mae);
  });

  test("the state history is a small part of the log's size", async () => {
    const { share, changes } = await one(`
      select pg_total_relation_size('shadowboard.state_histories')::float8 / pg_total_relation_size('bayesian_shadow_log') as share,
             (select sum(cardinality(changes))::int from shadowboard.state_histories) as changes`);
    expect(changes).toBeGreaterThan(20_000);
    expect(share).toBeLessThan(0.05);
  });

  test("there is an incident, bad rows, bad states, archived players and a rollout to find", async () => {
    const slowDays = await ask(
      context,
      `select "timestamp"::date::text as day from bayesian_shadow_log group by 1
      having percentile_disc(0.99) within group (order by bayesian_latency_ms) > 15 order by 1`,
    );
    expect(slowDays.map(({ day }) => day)).toEqual(["2026-05-25", "2026-05-26", "2026-05-27"]);
    expect(
      await one(`select bool_or(bay_trust is null) as empty, bool_or(bay_passion = 'NaN') as nan,
                        bool_or(det_intimacy > 100) as high from bayesian_shadow_log`),
    ).toEqual({ empty: true, nan: true, high: true });

    const states = (await ask(context, "select state_json from bayesian_states")).map((row) =>
      readState(row.state_json),
    );
    expect(Math.round(states.length / 100)).toBe(15);
    expect(states.filter(({ damage }) => damage.length > 0)).toHaveLength(5);
    expect(states.filter(({ archived }) => archived.value)).toHaveLength(24);
    const arms = await ask(
      context,
      "select cohort, count(*) between 200 and 400 as sized from bayesian_ab_assignments group by 1 order by 1",
    );
    expect(arms).toEqual(["bayesian_phase2", "control"].map((cohort) => ({ cohort, sized: true })));
  });

  test("each finished day has its snapshot of the population", async () => {
    expect(
      await one(
        "select count(*)::int as taken, count(distinct taken_at::date)::int as days from shadowboard.population_snapshots",
      ),
    ).toEqual({ taken: 56, days: 56 });
  });

  test("the live job plays a trickle, even at night, and builds on a reset state", async () => {
    const started = now;
    const { user_id } = await one("select user_id from shadowboard.demo_players order by next_at limit 1");
    await ask(
      context,
      `update bayesian_states set state_json = '${JSON.stringify(stateFromPriors(2, now))}' where user_id = '${user_id}'`,
    );
    await runLive(120);
    const played = await ask(context, `select user_id from bayesian_shadow_log where ${since(started)}`);
    expect(played.length).toBeGreaterThan(8);
    const { state_json } = await one(`select state_json from bayesian_states where user_id = '${user_id}'`);
    expect(state_json.meta.total_messages).toBeGreaterThan(0);
    expect(state_json.meta.total_messages).toBe(played.filter((row) => row.user_id === user_id).length);
  });

  test("neither the live job nor a catch-up brings back an erased player or changes a cohort", async () => {
    const started = now;
    const erased = (
      await ask(context, "select user_id from shadowboard.demo_players order by next_at limit 2")
    ).map(({ user_id }) => `'${user_id}'`);
    await ask(context, `delete from bayesian_states where user_id in (${erased})`);
    await ask(context, "update bayesian_ab_assignments set cohort = 'control'");
    await runLive(30);
    now += 2 * DAY_MS;
    await ensureDemo(context, quiet);
    expect(
      await one(`select count(*) > 4000 as busy, bool_or(user_id in (${erased})) as erased,
                        count(distinct message_id) = count(*) as once,
                        max("timestamp") between to_timestamp(${now / 1000 - 3600}) and to_timestamp(${now / 1000}) as current
                 from bayesian_shadow_log where ${since(started + 1)}`),
    ).toEqual({ busy: true, erased: false, once: true, current: true });
    expect(await ask(context, `select from bayesian_states where user_id in (${erased})`)).toEqual([]);
    expect(await ask(context, "select distinct cohort from bayesian_ab_assignments")).toEqual([
      { cohort: "control" },
    ]);
  });
});
