import { randomUUID } from "node:crypto";
import pg from "pg";
import { onTestFinished } from "vitest";
import { createGameDatabase } from "./game-database";
import { serverUrl } from "./test-game";

/** A game database and a login role that owns schema shadowboard and nothing else, for the length of one test. */
export async function gameWithRole(options: { bare?: boolean } = {}) {
  const game = await createGameDatabase(serverUrl, options);
  const role = `reader_${randomUUID().slice(0, 8)}`;
  const password = randomUUID();
  await game.query(
    `create role ${role} login password '${password}'; create schema shadowboard authorization ${role}`,
  );
  onTestFinished(async () => {
    await game.drop();
    const server = new pg.Client(serverUrl);
    await server.connect();
    await server.query(`drop role ${role}`).finally(() => server.end());
  });
  return { game, role, roleUrl: Object.assign(new URL(game.url), { username: role, password }).href };
}
