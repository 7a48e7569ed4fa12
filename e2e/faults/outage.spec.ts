import pg from "pg";
import type { GameDatabase } from "@/testing/game-database";
import { playerId } from "@/testing/game-rows";
import type { PostgresServer } from "@/testing/postgres-server";
import { addPlayers, assignmentRows, playerIds, steering } from "@/testing/rollout-game";
import { halt } from "@/testing/standby";
import { openStep } from "../support/open-step";
import { signIn } from "../support/sign-in";
import { adminHeaders, DIRECT_FIGURES, messagesOver, onDatabase, shownFigures } from "./support/site";
import { expect, test } from "./support/test";
import { setTrap, trapBackfill } from "./support/trap";

const FAULTS = {
  restarts: async (postgres: PostgresServer, game: GameDatabase) => {
    postgres.restart("immediate");
    // The test's own connections went too.
    await expect(() => game.query("select")).toPass();
  },
  "drops its connections": (_: PostgresServer, game: GameDatabase) =>
    game.query(
      "select pg_terminate_backend(pid, 30000) from pg_stat_activity where application_name = 'shadowboard'",
    ),
};

/** Locks a table, so that whoever reads it is still under way when the test is ready. */
async function lockTable(game: GameDatabase, table: string) {
  const holder = new pg.Client(game.url).on("error", () => {});
  await holder.connect();
  await holder.query(`begin; lock table ${table}`);
  const waiting = () =>
    game.query("select from pg_locks where relation = $1::regclass and not granted", [table]);
  return { whenAwaited: () => expect.poll(waiting).not.toEqual([]), release: () => holder.end() };
}

test.beforeEach(async ({ game, expectedErrors }) => {
  expectedErrors.push(/status of 503/);
  await addPlayers(game, playerIds(1, 200));
  await game.query(messagesOver(30, 600));
});

for (const [fault, strike] of Object.entries(FAULTS)) {
  test(`Postgres ${fault} during a sync, a page and a ramp`, async ({ page, postgres, game, serve }) => {
    const environment = { DATABASE_URL: game.url };
    const [headers, duringSync] = await onDatabase(environment, async (context) => {
      await steering(context, 2).launch({ percentage: "10" });
      return [await adminHeaders(context), await trapBackfill(context, postgres.dataDir)] as const;
    });
    const app = await serve(environment);

    await test.step("the sync goes on by itself, and counts each message once", async () => {
      await duringSync(() => strike(postgres, game));
      await expect.poll(() => shownFigures(app, headers)).toEqual((await game.query(DIRECT_FIGURES))[0]);
      await expect.poll(app.output).toMatch(/"job":"sync".*job failed[\s\S]*"job":"sync".*job recovered/);
    });

    await test.step("the page says so, and comes back with no reload", async () => {
      await signIn(page, app, "editor");
      await page.goto("about:blank");
      const notes = await lockTable(game, "shadowboard.note_revisions");
      const loading = page.goto(`${app.url}/notes`);
      await notes.whenAwaited();
      await strike(postgres, game);
      await notes.release();
      expect(await (await loading)?.text()).toMatch(/connection to the database was lost/);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Notes");
      await expect(page.getByTestId("freshness")).toContainText("Live");
    });

    await test.step("the ramp writes nothing, says so, and applies once when sent again", async () => {
      const before = await assignmentRows(game);
      const duringRamp = await onDatabase(environment, (context) =>
        setTrap(context, postgres.dataDir, "shadowboard.audit_entries"),
      );
      await page.goto(`${app.url}/cohorts/2`);
      const dialog = await openStep(page, "Ramp");
      await dialog.getByLabel("Share of eligible players").fill("100");
      await dialog.getByRole("button", { name: "Preview" }).click();
      await dialog.getByLabel("Why go past the gate?").fill("It needs more players");
      await dialog.getByLabel("Reason", { exact: true }).fill("No complaints");
      const confirm = dialog.getByRole("button", { name: "Ramp", exact: true });
      await confirm.click();
      await duringRamp(() => strike(postgres, game));
      await expect(dialog.getByRole("alert")).toContainText("The connection to the database was lost");
      expect(await assignmentRows(game)).toEqual(before);

      await confirm.click();
      await expect(dialog).toBeHidden();
      const after = await assignmentRows(game);
      expect(after).toHaveLength(200);
      expect(after).toEqual(expect.arrayContaining(before));
      expect(await game.query("select from shadowboard.assignment_history")).toHaveLength(200);
      expect(
        await game.query("select from shadowboard.audit_entries where action like '%ramp'"),
      ).toHaveLength(1);
    });
  });
}

test("while Postgres is down, an open page keeps its figures and a new one waits for it", async ({
  page,
  context,
  postgres,
  game,
  serve,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  const health = async () => (await fetch(`${app.url}/api/health`)).status;
  await signIn(page, app, "viewer");
  await page.goto(`${app.url}/messages?range=90d`);
  await expect(page.getByTestId("answer")).toContainText("600");
  const opened = await context.newPage();

  halt(postgres);
  try {
    await expect(page.getByText("These figures are not updating")).toBeVisible();
    await expect(page.getByTestId("answer")).toContainText("600");
    await opened.goto(page.url());
    await expect(opened.getByText("This page comes back by itself")).toBeVisible();
    expect(await health()).toBe(503);
  } finally {
    postgres.restart();
  }

  await game.query(messagesOver(1, 50));
  for (const tab of [opened, page]) {
    await tab.bringToFront();
    await expect(tab.getByTestId("answer")).toContainText("650");
    await expect(tab.getByText("These figures are not updating")).toBeHidden();
  }
  expect(await health()).toBe(200);
});

test("a query that is held up ends its page with a message, and is logged by its name alone", async ({
  game,
  serve,
}) => {
  const environment = { DATABASE_URL: Object.assign(new URL(game.url), { password: "hunter2" }).href };
  const headers = await onDatabase(environment, adminHeaders);
  const app = await serve(environment);
  const notes = await lockTable(game, "shadowboard.note_revisions");
  const response = await fetch(`${app.url}/notes?player=${playerId(1)}&q=confidential`, { headers });
  expect(await response.text()).toContain("A query ran past its time limit");
  await notes.release();

  await expect.poll(app.output).toMatch(/"query":"notes","milliseconds":\d+,"msg":"slow query"/);
  for (const secret of ["hunter2", playerId(1), "confidential", headers.cookie.split("=")[1]])
    expect(app.output()).not.toContain(secret);
});
