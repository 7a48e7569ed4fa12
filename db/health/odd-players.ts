import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { list, name } from "@/db/copy/sql";
import { EXAMPLES_SHOWN } from "@/lib/health/report";
import type { OddPlayers } from "@/lib/health/state-checks";

export async function findOddPlayers(copy: Copy, limitBytes: number): Promise<OddPlayers> {
  const tests: Record<Exclude<keyof OddPlayers, "states">, SQL> = {
    damaged: sql`damaged`,
    oversized: sql`bytes > ${limitBytes}`,
    newer: sql`newerSchema`,
    stateless: sql`not hasState`,
  };
  const kinds = Object.entries(tests).map(
    ([kind, test]) => sql`{count: count(*) filter (${test}),
      examples: coalesce(min(userId, ${EXAMPLES_SHOWN}) filter (${test}), [])} as ${name(kind)}`,
  );
  const [found] = await copy.rows<OddPlayers>(
    sql`select count(bytes) as states, ${list(kinds)} from players`,
  );
  return found as OddPlayers;
}
