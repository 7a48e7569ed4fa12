import "@/testing/seed-properties";
import fc from "fast-check";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { insertStates } from "@/testing/game-rows";
import { leaveEvidence, RECORD_ID } from "@/testing/leave-evidence";
import { playerIds, steering } from "@/testing/rollout-game";
import type { App } from "@/testing/start-app";
import { signIn } from "../support/sign-in";
import { oddPathOf, oddState, variantOf } from "./support/arbitraries";
import { crawl, readableRoutes } from "./support/crawl";
import { adminHeaders, failureOf, getJson, messagesOver, onDatabase } from "./support/site";
import { expect, test } from "./support/test";

const TRIES_A_ROUTE = 12;

async function failuresAt(app: App, headers: Record<string, string>, paths: string[]) {
  const failures: string[] = [];
  for (const path of paths) {
    const failure = await fetch(app.url + path, { headers })
      .then(failureOf)
      .catch(String);
    if (failure) failures.push(`${path.slice(0, 200)}: ${failure}`);
  }
  return failures;
}

/** Next marks an error that reached it with a cross, also where it still sent a page. */
const SERVER_ERROR = /⨯|job failed/;

test("no address breaks a page or a route", async ({ game, serve }) => {
  test.slow();
  await fillGameDatabase(game.url, { players: 40, rows: 2_000, seed: 0.3 });
  const environment = { DATABASE_URL: game.url };
  const headers = await onDatabase(environment, async (context) => {
    await leaveEvidence(context);
    await steering(context, 4).take("create");
    return adminHeaders(context);
  });
  const app = await serve(environment);
  const [{ user_id }] = await game.query("select user_id from bayesian_shadow_log order by id desc limit 1");
  const { addresses, known } = await crawl(app, headers, [
    "/cohorts/4/edit",
    "/agreement?range=24h&compare=previous",
    "/notes?q=scorer&kind=global",
    "/health/repeats",
    "/api/v1/health/composites/csv",
    "/api/v1/exports/log?format=json",
    "/api/v1/imports/log",
    `/api/v1/decisions/${RECORD_ID}`,
    `/api/v1/players/${user_id}/messages?order=newest&page=2`,
    `/api/v1/reports/player/${user_id}?message=1`,
    "/api/v1/reports/gate/1",
    "/api/v1/reports/gate?gate=2",
    "/api/v1/reports/rollout/2?attempt=1",
  ]);
  const unreached = [...addresses].filter(([, found]) => found.length === 0);
  expect(unreached, "no page links to these routes, so give each a start above").toEqual([]);

  const variants = [...addresses.values()].flatMap((found, index) =>
    fc.sample(
      fc.constantFrom(...found).chain((address) => variantOf(address, known)),
      { seed: index, numRuns: TRIES_A_ROUTE + found.length },
    ),
  );
  const oddPaths = readableRoutes()
    .filter((route) => route.includes("["))
    .flatMap((route, index) => fc.sample(oddPathOf(route), { seed: index, numRuns: TRIES_A_ROUTE }));
  expect(await failuresAt(app, headers, [...variants, ...oddPaths])).toEqual([]);
  expect(app.output()).not.toMatch(SERVER_ERROR);
});

test("no state document breaks a page or a panel", async ({ page, game, serve }) => {
  const ids = playerIds(1, 40);
  const documents = fc.sample(oddState, ids.length);
  await insertStates(
    game,
    ids.map((user_id, index) => ({ user_id, state_json: documents[index] })),
  );
  await game.query(messagesOver(3, 400));
  const environment = { DATABASE_URL: game.url };
  const headers = await onDatabase(environment, async (context) => {
    await steering(context, 2).launch();
    await syncSummaries(context);
    return adminHeaders(context);
  });
  const app = await serve(environment);
  await expect.poll(() => game.query("select from shadowboard.review_cases")).not.toEqual([]);
  expect((await getJson(app, "reports/population", headers)).players).toBe(ids.length);

  const paths = [
    ...readableRoutes().filter((route) => !route.includes("[")),
    ...ids.map((id) => `/players/${id}`),
    "/api/v1/exports/states",
  ];
  expect(await failuresAt(app, headers, paths)).toEqual([]);

  // Charts are drawn only in the browser, where a crash also fails the test as a console error.
  await signIn(page, app, "viewer");
  for (const path of [
    ...["moods", "scores", "trends"].map((tab) => `/population?tab=${tab}`),
    "/journeys",
    "/cohorts/2",
    "/reviews/1",
    ...ids.slice(0, 6).map((id) => `/players/${id}`),
  ]) {
    await page.goto(app.url + path);
    await expect(page.getByTestId("answer"), path).toBeVisible();
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".recharts-responsive-container")].every((chart) =>
        chart.querySelector("svg"),
      ),
    );
    expect(await page.locator("[data-page-error=true]").allInnerTexts(), path).toEqual([]);
  }
  expect(app.output()).not.toMatch(SERVER_ERROR);
});
