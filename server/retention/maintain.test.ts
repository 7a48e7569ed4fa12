import { expect, test } from "vitest";
import { applyMaintenance, previewMaintenance } from "@/server/retention/maintain";
import { AGED_ROWS, expectMaintained } from "@/testing/aged-rows";
import { gameWithRole } from "@/testing/database-role";
import { sharedEmbedded } from "@/testing/import-files";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const apply = (context) => applyMaintenance(context, "tester", () => {});
const embedded = sharedEmbedded();

test("on the embedded database, idle states are archived without looking active", async () => {
  for (const statement of AGED_ROWS.slice(1)) await embedded.query(statement);
  await apply(embedded.context);
  await expectMaintained(embedded.query);
});

describeOnServer("maintain", () => {
  test("previews without a change, then prunes in batches and gets past the game's trigger", async () => {
    const game = await testGame();
    await game.query(AGED_ROWS.join(";"));
    const due = { logRows: 6_000, idleStates: 1 };
    expect(await previewMaintenance(game.context)).toEqual(due);
    expect(await apply(game.context)).toEqual(due);
    await expectMaintained(game.query);
    expect(await game.query("select after from shadowboard.audit_entries")).toEqual([{ after: due }]);
    expect(await apply(game.context)).toEqual({ logRows: 0, idleStates: 0 });
  });

  test("a role that cannot skip the trigger archives nothing, and its administrator then can", async () => {
    const { game, role, roleUrl } = await gameWithRole();
    await game.query(`${AGED_ROWS.join(";")}; grant select, update, delete on all tables in schema public to ${role};
                      create policy reader on bayesian_states for select to ${role} using (true)`);
    const context = await testContext({ DATABASE_URL: roleUrl });
    await expect(apply(context)).rejects.toThrow(/1 state are still overdue: row-level security/);

    await game.query(`create policy writer on bayesian_states for update to ${role} using (true)`);
    await expect(apply(context)).rejects.toThrow("run this command with an administrator's DATABASE_URL");
    expect(await game.query("select from bayesian_states where version > 1")).toEqual([]);

    await apply(await testContext({ DATABASE_URL: game.url }));
    await expectMaintained(game.query);
  });
});
