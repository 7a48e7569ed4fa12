import { tokenByDigest } from "@/db/access/tokens";
import { LOCAL_ACTOR, tokenActor } from "@/lib/access/actors";
import { UserError } from "@/lib/errors";
import type { Actor, Role } from "@/lib/roles";
import { digestOf } from "@/server/access/secrets";
import { carrying } from "@/server/access/session-cookie";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";

export type Credentials = { token?: string; session?: string };

async function holderOfToken({ db }: Context, secret: string): Promise<Actor | undefined> {
  const token = await db.read("find token", (tx) => tokenByDigest(tx, digestOf(secret)));
  return token && tokenActor(token);
}

async function holderOfSession(context: Context, session: string): Promise<Actor | undefined> {
  const found = await withAuth(context, "read", "find session", (auth) =>
    auth.api.getSession({ headers: carrying(session) }),
  );
  if (!found) return undefined;
  const { id, email, role } = found.user as typeof found.user & { role: Role };
  return { id, name: email, role };
}

/** Asks the database each time, so that a revocation holds at once on every instance. */
export async function identify(
  context: Context,
  { token, session }: Credentials,
): Promise<Actor | undefined> {
  if (!context.settings.needsSignIn) return LOCAL_ACTOR;
  try {
    if (token) return await holderOfToken(context, token);
    return session ? await holderOfSession(context, session) : undefined;
  } catch (error) {
    // The failure may name the database's host or role, and the asker may be anyone.
    context.log.error({ failure: String(error) }, "cannot check a sign-in");
    throw new UserError("The database does not answer, so your sign-in cannot be checked.", 503);
  }
}
