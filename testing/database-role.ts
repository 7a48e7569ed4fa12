import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { createGameDatabase, onConnection } from "./game-database";
import { serverUrl } from "./test-game";

/** A game database and a login role that owns schema shadowboard and nothing else, for the length of one test. */
export async function gameWithRole(options: { bare?: boolean } = {}) {
  const game = await createGameDatabase(serverUrl, options);
  const role = `reader_${randomUUID().slice(0, 8)}`;
  const password = randomUUID();
  await game.query(
    `create role ${role} login password '${password}'; grant ${role} to game_admin;
     create schema shadowboard authorization ${role}`,
  );
  onTestFinished(async () => {
    await game.drop();
    await onConnection(serverUrl, `drop role ${role}`);
  });
  return { game, role, roleUrl: Object.assign(new URL(game.url), { username: role, password }).href };
}
