import type { Auth } from "better-auth";
import { deleteLinksTo } from "@/db/access/people";
import { recordAccessChange } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import { LINK_DAYS } from "@/lib/access/sign-in-rules";
import { UserError } from "@/lib/errors";
import { DAY_MS } from "@/lib/time/units";
import { openSession } from "@/server/access/sessions";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";
import { randomSecret } from "@/server/digest";

const LINK_MS = LINK_DAYS * DAY_MS;

/** "reset-password" is the name under which better-auth's `resetPassword` looks its token up. */
type Purpose = "reset-password" | "first-admin";

export function spentLink(): UserError {
  return new UserError("This link has been used or has expired.", 403);
}

/** Returns the link's token. Only its hash is stored. */
export async function issueLink(auth: Auth, purpose: Purpose, target: string): Promise<string> {
  const token = randomSecret();
  const { internalAdapter } = await auth.$context;
  await internalAdapter.createVerificationValue({
    identifier: `${purpose}:${token}`,
    value: target,
    expiresAt: new Date(Date.now() + LINK_MS),
  });
  return token;
}

/** What the link was issued for, while it is valid. */
export async function linkTarget(auth: Auth, purpose: Purpose, token: string): Promise<string | undefined> {
  const { internalAdapter } = await auth.$context;
  const link = await internalAdapter.findVerificationValue(`${purpose}:${token}`);
  return link && link.expiresAt > new Date() ? link.value : undefined;
}

type Redemption = { token: string; password: string };

export function passwordPath(token: string): string {
  return `/set-password?token=${token}`;
}

/** Replaces the person's earlier links, and returns the new token. */
export async function issuePasswordLink(auth: Auth, tx: Tx, personId: string): Promise<string> {
  await deleteLinksTo(tx, personId);
  return issueLink(auth, "reset-password", personId);
}

async function emailBehind(auth: Auth, token: string): Promise<string | undefined> {
  const personId = await linkTarget(auth, "reset-password", token);
  const { internalAdapter } = await auth.$context;
  return personId && (await internalAdapter.findUserById(personId))?.email;
}

export function emailOfPasswordLink(context: Context, token: string): Promise<string | undefined> {
  return withAuth(context, "read", "find password link", (auth) => emailBehind(auth, token));
}

export async function redeemPasswordLink(
  auth: Auth,
  tx: Tx,
  { token, password }: Redemption,
): Promise<string> {
  await lock(tx, "people");
  const email = await emailBehind(auth, token);
  if (!email) throw spentLink();
  await auth.api.resetPassword({ body: { token, newPassword: password } });
  await recordAccessChange(tx, { actor: email, action: "person.set_password", subject: `person:${email}` });
  return openSession(auth, tx, { email, password });
}

/** Uses the link up, ends the person's sessions and returns a new one. */
export function setPassword(context: Context, redemption: Redemption): Promise<string> {
  return withAuth(context, "write", "set password", (auth, tx) => redeemPasswordLink(auth, tx, redemption));
}
