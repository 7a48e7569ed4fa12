import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "@/server/context";
import { playerIds, steering } from "@/testing/rollout-game";
import type { App, startApp } from "@/testing/start-app";
import { scratchFolder } from "../support/folders";
import {
  adminHeaders,
  DIRECT_FIGURES,
  getJson,
  messagesOver,
  onDatabase,
  query,
  shownFigures,
} from "./support/site";
import { expect, test } from "./support/test";
import { setTrap, trapBackfill } from "./support/trap";

const newPlayers = (first: number, last: number) =>
  `insert into bayesian_states (user_id) select unnest('{${playerIds(first, last)}}'::uuid[])`;

/** Players with no state yet, whom no rollout enrols. */
const COHORTS_CSV = ["user_id,cohort,phase", ...playerIds(301, 400).map((id) => `${id},control,2`)].join(
  "\n",
);

function storedCounts(context: Context) {
  const tables = ["bayesian_ab_assignments", "shadowboard.assignment_history"];
  return Promise.all(tables.map(async (table) => (await query(context, `select 1 from ${table}`)).length));
}

/** Each start takes up the work that the last one was killed in, and is killed in the next. */
async function killAtEachStage(serve: typeof startApp, environment: Record<string, string>, cluster: string) {
  const TMPDIR = scratchFolder();
  const start = () => serve({ ...environment, TMPDIR }, ["--no-demo"]);
  const kill = (app: App) => () => app.stop("SIGKILL");

  const { headers, direct, inBackfill } = await onDatabase(environment, async (context) => {
    await query(context, newPlayers(1, 100));
    await query(context, messagesOver(30, 3_000));
    const [direct] = await query(context, DIRECT_FIGURES);
    return { headers: await adminHeaders(context), direct, inBackfill: await trapBackfill(context, cluster) };
  });
  const upload = (app: App) =>
    fetch(`${app.url}/api/v1/imports/assignments`, { method: "POST", headers, body: COHORTS_CSV }).then(
      (response) => response.text(),
    );

  await inBackfill(kill(await start()));
  const inImport = await onDatabase(environment, async (context) => {
    expect(await query(context, "select 1 from shadowboard.log_slices"), "finished days").toHaveLength(10);
    return setTrap(context, cluster, "shadowboard.import_receipts");
  });

  const second = await start();
  await expect.poll(() => shownFigures(second, headers)).toEqual(direct);
  await Promise.all([expect(upload(second)).rejects.toThrow(), inImport(kill(second))]);
  expect(
    readdirSync(TMPDIR).filter((name) => name.includes("import")),
    "copies of the upload",
  ).toEqual([]);
  const inEnrolment = await onDatabase(environment, async (context) => {
    expect(await storedCounts(context), "after the killed import").toEqual([0, 0]);
    await steering(context, 3).launch();
    await query(context, newPlayers(101, 300));
    return setTrap(context, cluster, "shadowboard.assignment_history");
  });

  await inEnrolment(kill(await start()));
  expect(await onDatabase(environment, storedCounts), "after the killed enrolment").toEqual([100, 100]);

  const last = await start();
  const enrolled = async () => {
    const { arms } = await getJson(last, "reports/rollout/3", headers);
    return arms[0].players + arms[1].players;
  };
  await expect.poll(enrolled).toBe(300);
  expect(await upload(last)).toMatch(/"status":"imported".*"importedBefore":null/);
  await last.stop("SIGKILL");
  expect(await onDatabase(environment, storedCounts), "what was confirmed").toEqual([400, 400]);
}

test("kill -9 in a backfill, an import and an enrolment, on a server", async ({ game, postgres, serve }) => {
  await game.query("insert into auth.users select unnest($1::uuid[])", [playerIds(1, 400)]);
  await killAtEachStage(serve, { DATABASE_URL: game.url }, postgres.dataDir);
});

test("kill -9 in a backfill, an import and an enrolment, on the embedded database", async ({ serve }) => {
  test.slow();
  const folder = scratchFolder();
  await killAtEachStage(serve, { SHADOWBOARD_DATA_DIR: folder }, join(folder, "postgres"));
});
