import type { Auth } from "better-auth";
import { deleteExpiredSignIns, deleteLinksTo, lockPerson } from "@/db/access/people";
import type { Tx } from "@/db/database";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { countAttempt, forgiveAttempts } from "@/server/access/attempts";
import { recordAccessChange } from "@/server/access/audit";
import { carrying, SESSION_COOKIE } from "@/server/access/session-cookie";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";

export type Login = { email: string; password: string };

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
  await withAuth(context, "write", "sign out", (auth) => auth.api.signOut({ headers: carrying(session) }));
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
        headers: carrying(session),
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
