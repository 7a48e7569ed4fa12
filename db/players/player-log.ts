import { sql } from "drizzle-orm";
import { isKept } from "@/db/copy/ask";
import { SCORE_COLUMNS } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { IS_EXCLUDED_PLAYER } from "@/db/copy/labels";
import { list, name } from "@/db/copy/sql";
import { MAX_HISTORY, type PlayerLog, SCORE_NAMES } from "@/lib/players/history";
import { recordOf } from "@/lib/records";
import { toLogId } from "@/lib/summaries/log-row";

/** A player's newest messages. Excluded hours are left out, but an excluded player's own page shows what they wrote. */
export async function readPlayerLog(copy: Copy, userId: string, withExcluded = false): Promise<PlayerLog> {
  const [{ player } = { player: 0 }] = await copy.rows<{ player: number }>(
    sql`select player from directory where userId = ${userId}::uuid`,
  );
  // As JSON, which reaches JavaScript several times faster than rows do.
  const [found] = await copy.rows<{ messages: string | null }>(sql`
    select to_json(list(json_array(id::varchar, stamp / 1000, chapter, ${list(SCORE_COLUMNS.map(name))}) order by stamp, id)) as messages
    from (from messages where player = ${player} and not repeated and (${isKept({ withExcluded })} or ${IS_EXCLUDED_PLAYER})
          order by stamp desc, id desc limit ${MAX_HISTORY})`);
  const messages: [id: string, ...number[]][] = JSON.parse(found?.messages ?? "null") ?? [];
  const column = (position: number): number[] => messages.map((message) => message[position] as number);
  return {
    id: messages.map(([id]) => toLogId(id)),
    at: column(1),
    chapter: column(2),
    ...recordOf(SCORE_NAMES, (_, index) => column(3 + index)),
  };
}
