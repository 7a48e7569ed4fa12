import { expect, test } from "vitest";
import { states } from "@/db/game/tables";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { playerIds, steering } from "@/testing/rollout-game";
import { temporaryFolder, testContext } from "@/testing/test-game";

test("a rollout runs from start to frozen results on the embedded database", async () => {
  const context = await testContext({ SHADOWBOARD_DATA_DIR: temporaryFolder() });
  const ids = playerIds(1, 20);
  const players = ids.map((userId) => ({ userId, stateJson: { meta: { chapter: 2 } } }));
  await context.db.write("add players", (tx) => tx.insert(states).values(players));
  const { launch, take, report } = steering(context, 2);

  const eligibility = { chapters: [2], activeWithinDays: "7", newPlayersOnly: false };
  expect((await launch({ eligibility })).players).toBe(20);
  await take("move", { players: ids.join(), cohort: "treatment" });
  expect((await take("roll_back")).players).toBe(20);
  await report();
  await freezeEndedRollouts(context);
  expect(await report()).toMatchObject({
    frozenAt: expect.any(Number),
    present: [{ cohort: "control", players: 20 }],
  });
});
