import { test as base, expect } from "@playwright/test";
import { createGameDatabase, type GameDatabase } from "@/testing/game-database";
import { type App, startApp } from "@/testing/start-app";
import { demoFolder } from "./folders";

const DEMO_TIMEOUT_MS = 600_000;

type TestFixtures = {
  /** Starts the production build for the length of the test. */
  serve: typeof startApp;
  /** A copy of the demo that the test may change. */
  ownDemo: App;
  /** A new database on a real server, with the game's tables and no rows. */
  game: GameDatabase;
  /** The test fails on any console error that matches nothing in this list. */
  expectedErrors: RegExp[];
};

export const test = base.extend<TestFixtures, { demo: App }>({
  /** The demo, shared between tests that only look. */
  demo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the dependencies from this pattern.
    async ({}, use) => {
      const app = await startApp({ SHADOWBOARD_DATA_DIR: await demoFolder() });
      await use(app);
      await app.stop();
    },
    { scope: "worker", timeout: DEMO_TIMEOUT_MS },
  ],

  serve: async ({ context }, use, testInfo) => {
    const apps: App[] = [];
    await use(async (environment, args) => {
      const app = await startApp(environment, args);
      apps.push(app);
      return app;
    });
    // Open pages would report the server's going as errors.
    await Promise.all(context.pages().map((page) => page.close()));
    await Promise.all(apps.map((app) => app.stop()));
    if (testInfo.status !== testInfo.expectedStatus)
      for (const app of apps) console.error(`Output of ${app.url}:\n${app.output()}`);
  },

  ownDemo: [
    async ({ serve }, use) => use(await serve({ SHADOWBOARD_DATA_DIR: await demoFolder() })),
    { timeout: DEMO_TIMEOUT_MS },
  ],

  game: async ({ context }, use) => {
    const serverUrl = process.env.TEST_DATABASE_URL ?? "";
    test.skip(!serverUrl, "needs a PostgreSQL server");
    const game = await createGameDatabase(serverUrl);
    await use(game);
    await Promise.all(context.pages().map((page) => page.close()));
    await game.drop();
  },

  expectedErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const expected: RegExp[] = [];
      context.on("weberror", (failure) => errors.push(failure.error().message));
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      await use(expected);
      const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
      expect(unexpected, "errors in the browser's console").toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
