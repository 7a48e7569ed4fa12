import type { Auth } from "better-auth";
import { betterAuth } from "better-auth/minimal";
import { createAuthStore } from "@/db/access/auth-store";
import type { Tx } from "@/db/database";
import {
  LONGEST_PASSWORD,
  SESSION_COOKIE,
  SESSION_SECONDS,
  SHORTEST_PASSWORD,
} from "@/lib/access/sign-in-rules";

export type RunAuth = <Result>(tx: Tx, use: (auth: Auth) => Promise<Result>) => Promise<Result>;

/** Its HTTP routes are never mounted, so nothing is reachable but what `server/access` calls. */
export function createAuth(secret: string): RunAuth {
  const store = createAuthStore();
  const auth = betterAuth({
    secret,
    database: store.adapter,
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      revokeSessionsOnPasswordReset: true,
      minPasswordLength: SHORTEST_PASSWORD,
      maxPasswordLength: LONGEST_PASSWORD,
    },
    user: { additionalFields: { role: { type: "string", input: false } } },
    // Looking a session up then never writes.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true, deferSessionRefresh: true },
    verification: { storeIdentifier: "hashed", disableCleanup: true },
    advanced: { useSecureCookies: false, cookies: { session_token: { name: SESSION_COOKIE } } },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
  return (tx, use) => store.within(tx, () => use(auth as unknown as Auth));
}
