import { expect, onTestFinished, test } from "vitest";
import { MINUTE_MS } from "@/lib/time/units";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";
import { join, PASSWORD } from "@/testing/people";
import { freePort } from "@/testing/postgres-server";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";
import { identify } from "./identify";
import { changePassword, signIn, signOut } from "./sessions";
import { forStrangers } from "./strangers";

const email = "editor@example.com";
const address = "127.0.0.1";

describeOnServer("sessions", () => {
  test("a session holds on a second instance, until it is signed out or expires", async () => {
    const { context, url, query } = await testGame();
    const other = await testContext({ DATABASE_URL: url });
    const session = await join(context, email, "editor");
    expect(await identify(other, { session })).toMatchObject({ name: email, role: "editor" });
    await signOut(context, session);
    expect(await identify(other, { session })).toBeUndefined();

    const later = await signIn(other, { email, password: PASSWORD }, address);
    const [{ token }] = await query("select token from shadowboard.sign_ins");
    expect(await identify(context, { session: token }), "a stored token lacks its signature").toBeUndefined();
    expect(await identify(context, { session: later })).toBeDefined();
    await query("update shadowboard.sign_ins set expires_at = now() - interval '1 second'");
    expect(await identify(context, { session: later })).toBeUndefined();
  });

  test("changing the password needs the present one, and ends the other sessions", async () => {
    const { context } = await testGame();
    const session = await join(context, email, "editor");
    const elsewhere = await signIn(context, { email, password: PASSWORD }, address);
    const change = (currentPassword) =>
      changePassword(
        context,
        { email, session, address },
        { currentPassword, newPassword: "a new password" },
      );

    await expect(change("a guess")).rejects.toMatchObject({ field: "currentPassword" });
    expect(await identify(context, { session: await change(PASSWORD) })).toBeDefined();
    expect(await identify(context, { session: elsewhere })).toBeUndefined();
  });

  test("guesses sent at once to two instances share one limit, which lifts with time", async () => {
    const { context, url } = await testGame();
    const instances = [context, await testContext({ DATABASE_URL: url })];
    await join(context, email, "editor");
    const guesses = Array.from({ length: 14 }, (_, guess) =>
      signIn(instances[guess % 2], { email, password: `guess ${guess}` }, address).catch(
        (error) => error.status,
      ),
    );
    expect((await Promise.all(guesses)).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);

    const login = { email, password: PASSWORD };
    await expect(signIn(context, login, address)).rejects.toThrow("Too many attempts. Try again in 15 min.");
    const session = await signIn({ ...context, now: () => Date.now() + 15 * MINUTE_MS }, login, address);
    expect(await identify(context, { session })).toBeDefined();
  });

  test("a stranger hears that the database failed, but not where it is", async () => {
    const port = await freePort();
    const context = await openContext(
      readSettings({ DATABASE_URL: `postgres://me@127.0.0.1:${port}/game` }),
      "silent",
    );
    onTestFinished(context.db.close);
    const login = { email, password: PASSWORD };
    await expect(signIn(context, login, address)).rejects.toThrow(String(port));
    await expect(signIn(forStrangers(context), login, address)).rejects.toThrow(
      /^The database does not answer\D+$/,
    );
  });

  test("a stranger hears the same of a failure that has no explanation, and still hears of a wrong password", async () => {
    const { context, query } = await testGame();
    const guess = () => signIn(forStrangers(context), { email, password: PASSWORD }, address);
    await expect(guess()).rejects.toThrow("The email or password is wrong.");
    await query("alter table shadowboard.password_attempts add check (false) not valid");
    await expect(guess()).rejects.toThrow(/^The database does not answer/);
  });

  test("an unknown address gets the answer that a wrong password gets", async () => {
    const { context } = await testGame();
    await expect(signIn(context, { email, password: PASSWORD }, address)).rejects.toThrow(
      "The email or password is wrong.",
    );
  });
});
