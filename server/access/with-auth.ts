import type { Auth } from "better-auth";
import { settleCookieSecret } from "@/db/access/cookie-secret";
import type { Tx } from "@/db/database";
import { SESSION_COOKIE } from "@/lib/access/sign-in-rules";
import type { RunAuth } from "@/server/access/create-auth";
import { type Context, shared } from "@/server/context";
import { randomSecret } from "@/server/digest";

/** Loaded at first use, so that reports and the local demo do not pay for it. A failure is not remembered. */
async function loadAuth(context: Context): Promise<RunAuth> {
  const loaded = shared<{ run?: RunAuth }>(context, "auth", () => ({}));
  if (loaded.run) return loaded.run;
  const secret = await context.db.write("cookie secret", (tx) => settleCookieSecret(tx, randomSecret()));
  const { createAuth } = await import("@/server/access/create-auth");
  loaded.run ??= createAuth(secret);
  return loaded.run;
}

/** One transaction, in which better-auth's queries run too. */
export async function withAuth<Result>(
  context: Context,
  access: "read" | "write",
  name: string,
  use: (auth: Auth, tx: Tx) => Promise<Result>,
): Promise<Result> {
  const run = await loadAuth(context);
  return context.db[access](name, (tx) => run(tx, (auth) => use(auth, tx)));
}

/** The headers in which better-auth expects a session. */
export function sessionHeaders(session: string): Headers {
  return new Headers({ cookie: `${SESSION_COOKIE}=${encodeURIComponent(session)}` });
}
