import { connection } from "next/server";
import type { Actor, Role } from "@/lib/roles";
import { type Context, servingContext } from "@/server/context";

export type Session = { context: Context; actor: Actor };

export async function authorize(_role: Role): Promise<Session> {
  await connection();
  return { context: servingContext(), actor: { id: "local", name: "Local user", role: "admin" } };
}
