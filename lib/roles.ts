export const ROLES = ["viewer", "editor", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** A token can also have the role `signals`, which sends signals and does nothing else. */
export const TOKEN_ROLES = [...ROLES, "signals"] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];

/** Whoever is asking. `name` is what audit entries show. */
export type Actor = { id: string; name: string; role: TokenRole };

export function hasRole(actor: Actor, needed: Role): boolean {
  return actor.role !== "signals" && ROLES.indexOf(actor.role) >= ROLES.indexOf(needed);
}
