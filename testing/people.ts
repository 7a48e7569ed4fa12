import type { Role } from "@/lib/roles";
import { setPassword } from "@/server/access/links";
import { addPerson } from "@/server/access/people";
import type { Context } from "@/server/context";

export const PASSWORD = "correct horse battery";

export function tokenOf(path: string): string {
  return path.split("token=")[1];
}

/** Adds a person who has chosen a password, and returns their session. */
export async function join(context: Context, email: string, role: Role): Promise<string> {
  const token = tokenOf(await addPerson(context, "test", { email, role }));
  return setPassword(context, { token, password: PASSWORD });
}
