import { isDeepStrictEqual } from "node:util";
import { type SQL, sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { refuseNewerSchema } from "@/lib/state/complete";
import { isJsonObject, type StoredState } from "@/lib/state/document";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";

const KNOWN_KEYS = { ...stateFromPriors(1, 0), archived: true };

/** Edits in place, so an unknown key keeps even a number too long for JavaScript. Only known keys are removed. */
function edited(column: SQL, before: unknown, after: unknown, known: unknown): SQL {
  if (!isJsonObject(before) || !isJsonObject(after)) return sql`${JSON.stringify(after)}::jsonb`;
  const shape = isJsonObject(known) ? known : {};
  const removed = Object.keys(shape).filter((key) => after[key] === undefined);
  const changes = Object.keys(after)
    .filter((key) => after[key] !== undefined && !isDeepStrictEqual(before[key], after[key]))
    .map((key) => {
      const value = edited(sql`(${column} -> ${key}::text)`, before[key], after[key], shape[key]);
      return sql`jsonb_build_object(${key}::text, ${value})`;
    });
  return sql.join([sql`(${column} - ${sql.param(removed)}::text[])`, ...changes], sql` || `);
}

/** Saves `document` over the state as it was read. Returns the new version, or null if another writer came first. */
export async function saveState(tx: Tx, read: StoredState, document: unknown): Promise<number | null> {
  refuseNewerSchema(readState(read.document));
  const [saved] = await rows<{ version: number }>(
    tx,
    sql`update bayesian_states
        set state_json = ${edited(sql`state_json`, read.document, document, KNOWN_KEYS)},
            version = version + 1, updated_at = now()
        where user_id = ${read.userId} and version = ${read.version}
        returning version`,
  );
  return saved?.version ?? null;
}
