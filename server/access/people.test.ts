import { expect, test } from "vitest";
import { join, PASSWORD, tokenOf } from "@/testing/people";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";
import { createFirstAdmin, firstAdminPath } from "./first-admin";
import { identify } from "./identify";
import { setPassword } from "./password-links";
import { addPerson, listPeople, removePerson, resetPassword, setRole } from "./people";
import { signIn } from "./sessions";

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

  test("a reset link replaces earlier ones, works once, and ends the old password and sessions", async () => {
    const { context } = await testGame();
    const session = await join(context, email, "viewer");
    const use = (path) => setPassword(context, { token: tokenOf(path), password: "a new password" });
    const earlier = await resetPassword(context, "test", email);
    const latest = await resetPassword(context, "test", email);

    await expect(use(earlier)).rejects.toThrow(SPENT);
    expect(await outcomes([use(latest), use(latest)])).toEqual(["fulfilled", "rejected"]);
    expect(await identify(context, { session })).toBeUndefined();
    await expect(signIn(context, { email, password: PASSWORD }, "")).rejects.toThrow("wrong");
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
