import type { Auth } from "better-auth";
import { deleteAttempts, insertAttempt, keepAttemptsAfter } from "@/db/access/attempts";
import { deleteExpiredSignIns, deleteLinksTo, lockPerson } from "@/db/access/people";
import { recordAccessChange } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import { ATTEMPT_MEMORY_MS, minutesToWait } from "@/lib/access/attempt-limits";
import { SESSION_COOKIE } from "@/lib/access/sign-in-rules";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { sessionHeaders, withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";
import { digestOf } from "@/server/digest";

export type Login = { email: string; password: string };

/** Counts a guess before it is checked, so that guesses sent at once cannot slip past the limit together. */
function countAttempt(context: Context, email: string, address: string): Promise<void> {
  const attempt = { emailDigest: digestOf(email), address, at: new Date(context.now()) };
  return context.db.write("count password attempt", async (tx) => {
    await lock(tx, "password attempts");
    const earlier = await keepAttemptsAfter(tx, new Date(context.now() - ATTEMPT_MEMORY_MS));
    const minutes = minutesToWait(attempt, earlier);
    if (minutes > 0) throw new UserError(`Too many attempts. Try again in ${minutes} min.`, 429);
    await insertAttempt(tx, attempt);
  });
}

function forgiveAttempts(tx: Tx, email: string): Promise<void> {
  return deleteAttempts(tx, digestOf(email));
}

function sessionIn({ headers }: { headers: Headers }): string {
  const [, value = ""] = new RegExp(`${SESSION_COOKIE}=([^;]+)`).exec(headers.get("set-cookie") ?? "") ?? [];
  return decodeURIComponent(value);
}

/** Rethrows better-auth's error with that code as `ours`. */
function reword(code: string, ours: Error): (error: { body?: { code?: string } }) => never {
  return (error) => {
    throw error.body?.code === code ? ours : error;
  };
}

/** Returns the value for the session cookie. */
export async function openSession(auth: Auth, tx: Tx, { email, password }: Login): Promise<string> {
  await lockPerson(tx, email);
  const answer = await auth.api
    .signInEmail({ body: { email, password }, returnHeaders: true })
    .catch(reword("INVALID_EMAIL_OR_PASSWORD", new UserError("The email or password is wrong.", 401)));
  await forgiveAttempts(tx, email);
  await deleteExpiredSignIns(tx);
  return sessionIn(answer);
}

export async function signIn(context: Context, login: Login, address: string): Promise<string> {
  await countAttempt(context, login.email, address);
  return withAuth(context, "write", "sign in", (auth, tx) => openSession(auth, tx, login));
}

export async function signOut(context: Context, session: string): Promise<void> {
  await withAuth(context, "write", "sign out", (auth) =>
    auth.api.signOut({ headers: sessionHeaders(session) }),
  );
}

/** Ends all of the person's sessions and links, and returns a new session. */
export async function changePassword(
  context: Context,
  { email, session, address }: { email: string; session: string; address: string },
  passwords: { currentPassword: string; newPassword: string },
): Promise<string> {
  await countAttempt(context, email, address);
  return withAuth(context, "write", "change password", async (auth, tx) => {
    await lockPerson(tx, email);
    const answer = await auth.api
      .changePassword({
        body: { ...passwords, revokeOtherSessions: true },
        headers: sessionHeaders(session),
        returnHeaders: true,
      })
      .catch(reword("INVALID_PASSWORD", new FieldError("currentPassword", "is wrong")))
      .catch(reword("UNAUTHORIZED", new UserError("You have been signed out.", 401)));
    await deleteLinksTo(tx, answer.response.user.id);
    await forgiveAttempts(tx, email);
    await recordAccessChange(tx, {
      actor: email,
      action: "person.change_password",
      subject: `person:${email}`,
    });
    return sessionIn(answer);
  });
}
