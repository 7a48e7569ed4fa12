import { authorize, type Session } from "@/app/_guards/authorize";
import type { Role } from "@/lib/roles";

/** The first call of every page and layout, and their only way to the context. */
export function guardPage(role: Role = "viewer"): Promise<Session> {
  return authorize(role);
}
