import { headers } from "next/headers";
import { connection } from "next/server";
import { cache } from "react";
import { sentSession } from "@/app/_guards/session-cookie";
import { isToken } from "@/lib/access/actors";
import { UserError } from "@/lib/errors";
import { type Actor, hasRole, type TokenRole } from "@/lib/roles";
import { identify } from "@/server/access/identify";
import { forStrangers } from "@/server/access/strangers";
import { type Context, servingContext } from "@/server/context";

export type Session = { context: Context; actor: Actor };

/** For the few pages and actions that are open to strangers. */
export async function strangersContext(): Promise<Context> {
  await connection();
  return forStrangers(servingContext());
}

/** Looked up once for a page and its layouts. */
export const currentActor: () => Promise<Actor | undefined> = cache(async () =>
  identify(await strangersContext(), {
    token: await bearerToken(),
    session: await sentSession(),
  }),
);

async function bearerToken(): Promise<string | undefined> {
  return /^Bearer +(\S+)$/i.exec((await headers()).get("authorization") ?? "")?.[1];
}

export async function authorize(needed: TokenRole, intent: "read" | "write"): Promise<Session> {
  const actor = await currentActor();
  if (!actor) throw new UserError("Sign in first, or send a valid token as Authorization: Bearer.", 401);
  if (actor.role === "signals") {
    if (needed !== "signals") throw new UserError("This token can only send signals.", 403);
    return { context: servingContext(), actor };
  }
  if (intent === "write" && isToken(actor)) {
    const hint = needed === "signals" ? " The exception is one with the role signals." : "";
    throw new UserError(`A token can only read.${hint}`, 403);
  }
  // Whoever may import a file of signals may also send them.
  const role = needed === "signals" ? "editor" : needed;
  if (!hasRole(actor, role))
    throw new UserError(`This needs the ${role} role, and yours is ${actor.role}.`, 403);
  return { context: servingContext(), actor };
}
