import { expect, test } from "vitest";
import { join, PASSWORD, tokenOf } from "@/testing/people";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";
import { createFirstAdmin, firstAdminPath } from "./first-admin";
import { identify } from "./identify";
import { issuePasswordLink, setPassword } from "./links";
import { addPerson, listPeople, removePerson, resetPassword, setRole } from "./people";
import { changePassword, signIn } from "./sessions";
import { withAuth } from "./with-auth";

const email = "viewer@example.com";
const SPENT = "This link has been used or has expired.";
const outcomes = async (work) => (await Promise.allSettled(work)).map(({ status }) => status).sort();

describeOnServer("people", () => {
  test("a form opened before a demotion does not undo it", async () => {
    const { context } = await testGame();
    await addPerson(context, "test", { email, role: "editor" });
    await setRole(context, "ann", { email, role: "viewer", basedOn: "editor" });
    const stale = setRole(context, "bob", { email, role: "editor", basedOn: "editor" });
    await expect(stale).rejects.toThrow(/made viewer meanwhile/);
    expect(await listPeople(context)).toMatchObject([{ role: "viewer" }]);
  });

  test("of two instances' first-admin links, used at once, one works", async () => {
    const { context, url } = await testGame();
    const instances = [context, await testContext({ DATABASE_URL: url })];
    const paths = await Promise.all(instances.map(firstAdminPath));
    await expect(createFirstAdmin(context, "made up", { email, password: PASSWORD })).rejects.toThrow(SPENT);

    const uses = instances.map((instance, at) =>
      createFirstAdmin(instance, tokenOf(paths[at]), { email: `admin${at}@example.com`, password: PASSWORD }),
    );
    expect(await outcomes(uses)).toEqual(["fulfilled", "rejected"]);
    expect(await listPeople(context)).toMatchObject([{ role: "admin", hasPassword: true }]);
    expect(await firstAdminPath(context)).toBeUndefined();
  });

  test("a reset link replaces earlier ones, and works once", async () => {
    const { context } = await testGame();
    await join(context, email, "viewer");
    const use = (path) => setPassword(context, { token: tokenOf(path), password: "a new password" });
    const earlier = await resetPassword(context, "test", email);
    const latest = await resetPassword(context, "test", email);

    await expect(use(earlier)).rejects.toThrow(SPENT);
    expect(await outcomes([use(latest), use(latest)])).toEqual(["fulfilled", "rejected"]);
    expect(
      await identify(context, { session: await signIn(context, { email, password: "a new password" }, "") }),
    ).toBeDefined();
  });

  test("a reset ends the password and the sessions at once, even one that is being opened", async () => {
    const { context, query } = await testGame();
    const session = await join(context, email, "viewer");
    expect(await identify(context, { session })).toBeDefined();
    await query(`create function linger() returns trigger language plpgsql as $$ begin perform pg_sleep(1); return new; end $$;
                 create trigger linger before insert on shadowboard.sign_ins for each row execute function linger()`);
    const opening = signIn(context, { email, password: PASSWORD }, "");
    await expect
      .poll(
        () =>
          query("select from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()"),
        { timeout: 30_000 },
      )
      .toHaveLength(1);
    await resetPassword(context, "test", email);

    for (const held of [session, await opening])
      expect(await identify(context, { session: held })).toBeUndefined();
    await expect(signIn(context, { email, password: PASSWORD }, "")).rejects.toThrow("wrong");
  });

  test("an admin cannot lock themselves out with a reset", async () => {
    const { context } = await testGame();
    const session = await join(context, email, "admin");
    await expect(resetPassword(context, email, email)).rejects.toThrow("Change your own password");
    expect(await identify(context, { session })).toBeDefined();
  });

  test("changing the password ends a link that was issued beside it, as an earlier release did", async () => {
    const { context } = await testGame();
    const session = await join(context, email, "viewer");
    const [{ id }] = await listPeople(context);
    const token = await withAuth(context, "write", "test", (auth, tx) => issuePasswordLink(auth, tx, id));
    await changePassword(
      context,
      { email, session, address: "" },
      { currentPassword: PASSWORD, newPassword: "a new password" },
    );
    await expect(setPassword(context, { token, password: "taken over at last" })).rejects.toThrow(SPENT);
  });

  test("a link is stored hashed, and expires", async () => {
    const { context, query } = await testGame();
    const token = tokenOf(await addPerson(context, "test", { email, role: "viewer" }));
    const links = await query(
      "update shadowboard.one_time_links set expires_at = now() - interval '1 second' returning *",
    );
    expect(links).toHaveLength(1);
    expect(JSON.stringify(links)).not.toContain(token);
    await expect(setPassword(context, { token, password: PASSWORD })).rejects.toThrow(SPENT);
  });

  test("two admins cannot both go, and only the change that held is audited", async () => {
    const { context, query } = await testGame();
    const [first, second] = ["a@example.com", "b@example.com"];
    for (const admin of [first, second]) await addPerson(context, "test", { email: admin, role: "admin" });
    const changes = [
      removePerson(context, first, second),
      setRole(context, second, { email: first, role: "viewer" }),
    ];

    expect(await outcomes(changes)).toEqual(["fulfilled", "rejected"]);
    expect((await listPeople(context)).filter(({ role }) => role === "admin")).toHaveLength(1);
    expect(await query("select before from shadowboard.audit_entries where actor <> 'test'")).toEqual([
      { before: { role: "admin" } },
    ]);
  });
});
