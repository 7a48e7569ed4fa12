import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import type { Context } from "@/server/context";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";
import { createGameDatabase, type GameDatabase } from "./game-database";

export const serverUrl = process.env.TEST_DATABASE_URL ?? "";

/** For tests that need a real PostgreSQL server. The global set-up says when they are skipped. */
export const describeOnServer = describe.skipIf(!serverUrl);

export type TestGame = GameDatabase & { context: Context };

/** A prepared context that closes when the test ends. */
export async function testContext(environment: Record<string, string>): Promise<Context> {
  const context = await openContext(readSettings(environment), "silent");
  onTestFinished(() => context.close());
  await prepareDatabase(context);
  return context;
}

/** An empty game database with Shadowboard attached, for the length of one test. */
export async function testGame(environment: Record<string, string> = {}): Promise<TestGame> {
  const game = await createGameDatabase(serverUrl);
  onTestFinished(game.drop);
  return { ...game, context: await testContext({ DATABASE_URL: game.url, ...environment }) };
}

/** Makes a small game answer from rollups, as a large one does. */
export function withRollups(game: TestGame): TestGame {
  game.context.settings.rollUpFrom = 0;
  return game;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "shadowboard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
