import type { Token } from "@/lib/access/tokens";
import type { Actor } from "@/lib/roles";

/** Whoever uses the embedded database on this machine, where there is no sign-in. */
export const LOCAL_ACTOR: Actor = { id: "local", name: "Local user", role: "admin" };

/** Who the audit trail names for what the server does by itself. */
export const SERVER_ACTOR = "Shadowboard";

export function tokenActor({ id, name, role }: Token): Actor {
  return { id: `token:${id}`, name: `Token: ${name}`, role };
}

export function isToken(actor: Actor): boolean {
  return actor.id.startsWith("token:");
}

/** Whether the actor signed in with a password. */
export function isPerson(actor: Actor): boolean {
  return actor.id !== LOCAL_ACTOR.id && !isToken(actor);
}
