import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import type { PlayerSearch } from "@/lib/players/list";

const SHOWN = 6;

const digitsOf = (q: string): string => q.replaceAll("-", "");
const DIGITS = sql`replace(userId::varchar, '-', '')`;

export function idContains(q: string): SQL {
  return sql`contains(${DIGITS}, ${digitsOf(q)})`;
}

/** Pages show the start of an id, so ids that begin with `q` come first, and then those who wrote last. */
export async function searchPlayers(copy: Copy, q: string): Promise<PlayerSearch> {
  const [found] = await copy.rows<PlayerSearch>(sql`
    with hits as materialized (
      select userId, chapter, lastStamp, player is not null and not excluded as listed, starts_with(${DIGITS}, ${digitsOf(q)}) as begins
      from players full join (select userId from assignments group by all having arg_max_null(cohort, serial) is not null) using (userId)
      where ${idContains(q)})
    select count(*) filter (listed) as listed,
           array(select {id: userId, chapter: nullif(chapter, ${UNKNOWN_CHAPTER})} from hits
                 order by begins desc, lastStamp desc nulls last, userId limit ${SHOWN}) as players
    from hits`);
  return found as PlayerSearch;
}
