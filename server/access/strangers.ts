import type { Run, Tx, WorkOptions } from "@/db/database";
import { isUserError, UserError } from "@/lib/errors";
import type { Context } from "@/server/context";

/** The context for someone who may be anyone. The database's failures name its host and role, so only the log gets them. */
export function forStrangers(context: Context): Context {
  const discreet =
    (run: Run): Run =>
    <Result>(name: string, work: (tx: Tx) => Promise<Result>, options?: WorkOptions): Promise<Result> =>
      run(name, work, options).catch((error) => {
        if (isUserError(error) && error.status !== 503) throw error;
        context.log.error({ query: name, failure: error.message }, "cannot check a sign-in");
        throw new UserError(
          "The database does not answer, so your sign-in cannot be checked. Try again in a moment.",
          503,
        );
      });
  const { db } = context;
  return {
    ...context,
    db: { ...db, read: discreet(db.read), write: discreet(db.write), scan: discreet(db.scan) },
  };
}
