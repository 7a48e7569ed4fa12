import type { Auth } from "better-auth";
import { deleteLinksTo, hasAdmin } from "@/db/access/people";
import { lock, type Tx } from "@/db/database";
import { issueLink, linkTarget, redeemPasswordLink, spentLink } from "@/server/access/links";
import { invite } from "@/server/access/people";
import type { Login } from "@/server/access/sessions";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";

const FIRST_ADMIN = "first-admin";

/** The path of a new link that creates the first admin, unless there is one already. */
export function firstAdminPath(context: Context): Promise<string | undefined> {
  return withAuth(context, "write", "first admin link", async (auth, tx) =>
    (await hasAdmin(tx)) ? undefined : `/setup?token=${await issueLink(auth, FIRST_ADMIN, FIRST_ADMIN)}`,
  );
}

async function isValid(auth: Auth, tx: Tx, token: string): Promise<boolean> {
  return (await linkTarget(auth, FIRST_ADMIN, token)) !== undefined && !(await hasAdmin(tx));
}

export function mayCreateFirstAdmin(context: Context, token: string): Promise<boolean> {
  return withAuth(context, "read", "find first admin link", (auth, tx) => isValid(auth, tx, token));
}

/** Uses up the links of every instance, and returns the admin's session. */
export function createFirstAdmin(
  context: Context,
  token: string,
  { email, password }: Login,
): Promise<string> {
  return withAuth(context, "write", "create first admin", async (auth, tx) => {
    await lock(tx, "people");
    if (!(await isValid(auth, tx, token))) throw spentLink();
    await deleteLinksTo(tx, FIRST_ADMIN);
    const invitation = await invite(auth, tx, email, { email, role: "admin" });
    return redeemPasswordLink(auth, tx, { token: invitation, password });
  });
}
