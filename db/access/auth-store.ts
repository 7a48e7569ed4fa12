import { AsyncLocalStorage } from "node:async_hooks";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import type { Tx } from "@/db/database";
import { credentials, oneTimeLinks, people, signIns } from "@/db/schema/people";

type AuthStore = {
  adapter: ReturnType<typeof drizzleAdapter>;
  within: <Result>(tx: Tx, work: () => Result) => Result;
};

/** better-auth wants a pool of its own. This gives it the caller's transaction, which audit entries share. */
export function createAuthStore(): AuthStore {
  const current = new AsyncLocalStorage<Tx>();
  const database = new Proxy({}, { get: (_, member: keyof Tx): unknown => current.getStore()?.[member] });
  return {
    adapter: drizzleAdapter(database, {
      provider: "pg",
      schema: { user: people, session: signIns, account: credentials, verification: oneTimeLinks },
    }),
    within: (tx, work) => current.run(tx, work),
  };
}
