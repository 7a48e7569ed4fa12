import type { Auth } from "better-auth";
import { deleteLinksTo } from "@/db/access/people";
import { lock, type Tx } from "@/db/database";
import { recordAccessChange } from "@/server/access/audit";
import { issueLink, linkTarget, spentLink } from "@/server/access/links";
import { openSession } from "@/server/access/sessions";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";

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
