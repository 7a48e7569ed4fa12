import { readMigrationFiles } from "drizzle-orm/migrator";
import { setWebhook } from "@/server/alerts/webhook";
import { insertLog, insertStates } from "@/testing/game-rows";
import { PM, scoredRows } from "@/testing/gate-games";
import { addPlayers, playerIds, steering } from "@/testing/rollout-game";
import { stateRow } from "@/testing/state-rows";
import { startReceiver } from "@/testing/webhook-receiver";
import { signIn } from "../support/sign-in";
import { adminHeaders, DIRECT_FIGURES, onDatabase, shownFigures } from "./support/site";
import { expect, test } from "./support/test";

test("two instances that start at once do everything once, and share a sign-in", async ({
  page,
  game,
  serve,
}) => {
  const count = async (from: string) => (await game.query(`select from ${from}`)).length;
  const earlier = Array.from({ length: 12 }, (_, minute) => Date.now() - (minute + 1) * 60_000);
  await insertLog(game, scoredRows(earlier, { players: 100, difference: () => 25 }));
  await insertStates(
    game,
    playerIds(1, 100).map((_, index) => stateRow(index + 1)),
  );
  const environment = { DATABASE_URL: game.url };
  const apps = await Promise.all([serve(environment), serve(environment)]);
  expect(await count("shadowboard.migrations")).toBe(
    readMigrationFiles({ migrationsFolder: "db/migrations" }).length,
  );

  const receiver = await startReceiver();
  const delivered = () =>
    receiver.taken.filter(({ text }) => text.startsWith("Critical: Composite average gap"));
  const headers = await onDatabase(environment, async (context) => {
    await setWebhook(context, PM, receiver.url);
    await steering(context, 2).launch();
    return adminHeaders(context);
  });
  await addPlayers(game, playerIds(101, 130));

  // A browser sends a cookie to every port of a host, as it would to both instances behind one name.
  await signIn(page, apps[0], "viewer");
  for (const app of apps) {
    await page.goto(`${app.url}/cohorts/2`);
    await expect(page.getByRole("region", { name: "Set-up" })).toContainText("Moods lengthen sessions");
    await expect.poll(() => shownFigures(app, headers)).toEqual((await game.query(DIRECT_FIGURES))[0]);
  }
  await page.close();

  await expect.poll(() => count("bayesian_ab_assignments")).toBe(130);
  for (const table of ["population_snapshots", "review_cases"])
    await expect.poll(() => count(`shadowboard.${table}`)).toBeGreaterThan(0);
  await expect.poll(delivered).not.toEqual([]);
  // Stopping waits for the jobs under way, so a second effect would be there by now.
  await Promise.all(apps.map((app) => app.stop()));
  receiver.close();

  expect(delivered()).toHaveLength(1);
  expect(await count("shadowboard.assignment_history")).toBe(130);
  const repeats = (table: string, key: string) =>
    count(`shadowboard.${table} group by ${key} having count(*) > 1`);
  expect(await repeats("alerts", "condition")).toBe(0);
  expect(await repeats("review_cases", "user_id, chapter")).toBe(0);
  // A day's closing snapshot is due on top of its first.
  expect(
    await repeats(
      "population_snapshots",
      "date_trunc('day', taken_at + interval '15 minutes', 'UTC'), date_trunc('day', taken_at, 'UTC')",
    ),
  ).toBe(0);
  for (const app of apps) expect(app.output()).not.toContain("job failed");
});
