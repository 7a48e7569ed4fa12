import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, onTestFinished, test } from "vitest";
import { auditEntries } from "@/db/schema/audit";
import { listPeople } from "@/server/access/people";
import { signIn } from "@/server/access/sessions";
import { listTokens } from "@/server/access/tokens";
import { listRecords } from "@/server/decisions/records";
import { readGateInputs } from "@/server/gates/inputs";
import { findNotes, readNote } from "@/server/notes/read-notes";
import { openCase } from "@/server/reviews/read-reviews";
import { rolloutReport } from "@/server/rollouts/report";
import { syncSummaries } from "@/server/summaries/sync";
import { createGameDatabase, fixture } from "@/testing/game-database";
import { RECORD_ID } from "@/testing/leave-evidence";
import { PASSWORD } from "@/testing/people";
import { describeOnServer, serverUrl, testContext } from "@/testing/test-game";

const [PM, DESIGNER] = ["pm@example.com", "designer@example.com"];

describeOnServer("a database that an earlier build stored", () => {
  test("still holds all that people put in it", async () => {
    const game = await createGameDatabase(serverUrl);
    onTestFinished(game.drop);
    await game.query(`${fixture("stored-database.sql")} reset all`);
    const applied = await game.query("select digest from shadowboard.migrations order by number");
    expect(
      readMigrationFiles({ migrationsFolder: "db/migrations" })
        .slice(0, applied.length)
        .map(({ hash }) => ({ digest: hash })),
      "a migration that databases have applied was edited; add a new one instead",
    ).toEqual(applied);

    const context = await testContext({ DATABASE_URL: game.url });
    await syncSummaries(context);

    expect((await listRecords(context, 1, { page: 1, pageSize: 9 })).records).toMatchObject([
      {
        id: RECORD_ID,
        decision: "wait",
        signedBy: PM,
        reason: "Simulated: one more week",
        standing: { changes: [] },
      },
    ]);
    const { ratings, evidence, item } = await openCase(context, 1);
    expect(evidence.messages).toHaveLength(12);
    expect(ratings.toSorted((a, b) => a.id - b.id)).toMatchObject([
      { reviewer: DESIGNER, rating: 1, comment: "Simulated: the old score fits" },
      { reviewer: DESIGNER, rating: 2, comment: "Simulated: either, on a second look" },
      { reviewer: PM, rating: 3, comment: "Simulated: the new score fits", lead: true },
    ]);
    expect((await readNote(context, 1)).revisions).toMatchObject([
      { author: PM, text: "Simulated: new scorer deployed, café 怒" },
      { author: DESIGNER, text: "Simulated: new scorer deployed" },
    ]);
    expect((await findNotes(context, { player: item.userId })).notes).toMatchObject([
      { author: DESIGNER, text: "Simulated: reached the boss early" },
    ]);
    expect(await readGateInputs(context)).toMatchObject({
      limits: { shadowP99Ms: 12 },
      entries: { useful_for_debugging: { value: 1, note: "Simulated: it found a bug" } },
    });

    const [ended, running] = [await rolloutReport(context, "2"), await rolloutReport(context, "3")];
    expect([ended, running]).toMatchObject([
      {
        rollout: { status: "rolled_back", hypothesis: "Simulated: skips feel natural" },
        frozenAt: expect.any(Number),
      },
      { rollout: { status: "running", hypothesis: "Simulated: moods lengthen sessions" } },
    ]);
    for (const { arms } of [ended, running]) expect(arms[0].players + arms[1].players).toBe(4);

    const trail = await context.db.read("test", (tx) =>
      tx.select().from(auditEntries).orderBy(auditEntries.id),
    );
    expect(trail.map(({ action }) => action)).toEqual([
      ...["person.add", "person.set_password", "person.add", "token.create"],
      ...["review.rate", "review.rate", "review.rate", "note.add", "note.revise", "note.add"],
      ...["limits.revise", "gate.enter", "gate.sign"],
      ...["rollout.create", "rollout.start", "rollout.roll_back", "rollout.create", "rollout.start"],
    ]);

    expect(await listPeople(context)).toMatchObject([
      { email: DESIGNER, role: "editor", hasPassword: false },
      { email: PM, role: "admin", hasPassword: true },
    ]);
    expect(await listTokens(context)).toMatchObject([{ name: "Simulated monitor", role: "viewer" }]);
    expect(await signIn(context, { email: PM, password: PASSWORD }, "127.0.0.1")).not.toBe("");
  });
});
