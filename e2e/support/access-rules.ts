import type { Role } from "@/lib/roles";
import type { Endpoint } from "./endpoints";

/** Whatever is not listed here needs a viewer to read, and an editor to change. */
const EXCEPTIONS: [needs: Role | "nobody", names: RegExp][] = [
  ["nobody", /^\w+ \/api\/health$/],
  ["nobody", /^\w+ \/(sign-in|sign-in\/sso(\/callback)?|setup|set-password)$/],
  ["nobody", /#(signIn|createFirstAdmin|setPassword)$/],
  ["viewer", /#(signOut|changePassword)$/],
  ["editor", /^\w+ \/cohorts\/(new|.*\/edit)$/],
  ["admin", /\/settings\b/],
  ["admin", /\/(signals|alerts)\/(actions|new)/],
  ["admin", /#(confirmVanishing|leaveDemo|removeNoteText)Action$/],
  ["admin", /\/_erasure\//],
];

export function roleNeeded({ name, method }: Endpoint): Role | "nobody" {
  const exception = EXCEPTIONS.find(([, names]) => names.test(name));
  return exception?.[0] ?? (method === "GET" ? "viewer" : "editor");
}
