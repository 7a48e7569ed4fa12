import pg from "pg";
import { PGBOUNCER, startPgBouncer } from "@/testing/pgbouncer";
import { addPlayers, playerIds, steering } from "@/testing/rollout-game";
import { signIn } from "../support/sign-in";
import {
  adminHeaders,
  DIRECT_FIGURES,
  failureOf,
  getJson,
  messagesOver,
  onDatabase,
  shownFigures,
} from "./support/site";
import { test as base, expect } from "./support/test";

const PAGES =
  "/ /agreement /latency /population /journeys /segments /players /messages /cohorts/2 /gates /releases /exclusions /reviews /health /status /audit".split(
    " ",
  );

const test = base.extend<{ pooled: { DATABASE_URL: string } }>({
  pooled: async ({ game }, use) => {
    base.skip(!PGBOUNCER, "needs PgBouncer");
    const pooler = await startPgBouncer(game.url, 2);
    await use({ DATABASE_URL: pooler.url });
    await pooler.stop();
  },
});

test("everything works through two pooled connections", async ({ page, game, pooled, serve }) => {
  await addPlayers(game, playerIds(1, 100));
  await game.query(messagesOver(30, 3_000));
  const app = await serve(pooled);
  const headers = await onDatabase(pooled, async (context) => {
    await steering(context, 2).launch({ percentage: "20" });
    await steering(context, 2).take("ramp", { percentage: "100" });
    return adminHeaders(context);
  });
  await expect.poll(() => shownFigures(app, headers)).toEqual((await game.query(DIRECT_FIGURES))[0]);

  const loads = await Promise.all([...PAGES, ...PAGES].map((path) => fetch(app.url + path, { headers })));
  expect(loads.map(({ status, redirected }) => [status, redirected])).toEqual(
    Array(2 * PAGES.length).fill([200, false]),
  );
  expect((await Promise.all(loads.map(failureOf))).filter(Boolean)).toEqual([]);

  // An import stages its rows in a temporary table, which a second one must not find there.
  expect(await getJson(app, "exports/log?format=json", headers)).toHaveLength(3_000);
  const body = await (await fetch(`${app.url}/api/v1/exports/assignments`, { headers })).text();
  for (const name of ["first.csv", "second.csv", "third.csv"]) {
    const upload = await fetch(`${app.url}/api/v1/imports/assignments?name=${name}`, {
      method: "POST",
      headers,
      body,
    });
    expect(await upload.text()).toContain('"unchanged":{"rows":100');
  }

  await signIn(page, app, "viewer");
  await page.goto(`${app.url}/cohorts`);
  await expect(page.getByTestId("answer")).toContainText("Phase 2 is under way with 100 players");
  expect(app.output()).not.toContain("job failed");
});

test("time limits apply through the pooler, and stay off the game's queries", async ({ game, pooled }) => {
  const slow = onDatabase(pooled, ({ db }) =>
    db.read("test", (tx) => tx.execute("select pg_sleep(60)"), { timeoutMs: 200 }),
  );
  await expect(slow).rejects.toThrow(/ran past its time limit/);

  const settings =
    "select name, setting from pg_settings where name ~ 'timeout|^jit$|read_only|float_digits' order by 1";
  const theGame = new pg.Client(pooled.DATABASE_URL);
  await theGame.connect();
  const { rows } = await theGame.query(settings);
  await theGame.end();
  expect(rows).toEqual(await game.query(settings));
});
