import { LRUCache } from "lru-cache";
import { signedInActor } from "@/db/access/people";
import { tokenByDigest } from "@/db/access/tokens";
import { LOCAL_ACTOR, tokenActor } from "@/lib/access/actors";
import type { Actor } from "@/lib/roles";
import { sessionHeaders, withAuth } from "@/server/access/with-auth";
import { type Context, shared } from "@/server/context";
import { digestOf } from "@/server/digest";

const KNOWN_COOKIES = 1_000;

type Credentials = { token?: string; session?: string };

async function holderOfToken({ db }: Context, secret: string): Promise<Actor | undefined> {
  const token = await db.read("find token", (tx) => tokenByDigest(tx, digestOf(secret)));
  return token && tokenActor(token);
}

/** better-auth's check takes milliseconds, and which sign-in a cookie stands for never changes. */
async function signInIdOf(context: Context, session: string): Promise<string | undefined> {
  const known = shared(context, "sign-in ids", () => new LRUCache<string, string>({ max: KNOWN_COOKIES }));
  if (known.has(session)) return known.get(session);
  const found = await withAuth(context, "read", "check session cookie", (auth) =>
    auth.api.getSession({ headers: sessionHeaders(session) }),
  );
  if (found) known.set(session, found.session.id);
  return found?.session.id;
}

async function holderOfSession(context: Context, session: string): Promise<Actor | undefined> {
  const id = await signInIdOf(context, session);
  return id ? context.db.read("find signed-in person", (tx) => signedInActor(tx, id)) : undefined;
}

/** Asks the database each time, so that a revocation holds at once on every instance. */
export async function identify(
  context: Context,
  { token, session }: Credentials,
): Promise<Actor | undefined> {
  if (!context.settings.needsSignIn) return LOCAL_ACTOR;
  if (token) return holderOfToken(context, token);
  return session ? holderOfSession(context, session) : undefined;
}
