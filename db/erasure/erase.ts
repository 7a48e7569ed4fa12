import { sql } from "drizzle-orm";
import { countChanged, lock, rows, type Tx } from "@/db/database";
import { ourPlayerTables, ourTextColumns } from "@/db/erasure/our-columns";
import { hasPlayer } from "@/db/game/has-player";
import { withoutMentions, withoutMentionsInJson } from "@/lib/erasure/mentions";
import { UserError } from "@/lib/errors";
import { shortId } from "@/lib/format";
import { TABLE_NAMES, TABLES, type Table } from "@/lib/transfer/tables";

/** Keeps the sync from writing back a player whom it read just before the erasure. */
export async function holdSync(tx: Tx): Promise<void> {
  await lock(tx, "assignments");
  await lock(tx, "sync");
}

export async function eraseGameRows(tx: Tx, userId: string): Promise<Record<Table, number>> {
  const erased = { log: 0, states: 0, assignments: 0 };
  for (const table of TABLES) {
    const name = sql.identifier(TABLE_NAMES[table]);
    erased[table] = await countChanged(tx, sql`delete from ${name} where user_id = ${userId}`);
  }
  if (!(await hasPlayer(tx, userId))) return erased;
  throw new UserError(
    "Nothing was erased: some of the player's rows remained. Either the player is playing now, or row-level security keeps this role from deleting. `shadowboard doctor` prints the policies that allow it.",
    403,
  );
}

/** Deletes our rows about these players, and returns how many. */
export async function eraseOurRows(tx: Tx, userIds: string[]): Promise<number> {
  const subjects = sql.param(userIds.map((id) => `player:${id}`));
  let erased = await countChanged(
    tx,
    sql`delete from shadowboard.audit_entries where subject = any(${subjects}::text[])`,
  );
  for (const table of await ourPlayerTables(tx)) {
    erased += await countChanged(
      tx,
      sql`delete from ${sql.raw(table)} where user_id = any(${sql.param(userIds)}::uuid[])`,
    );
  }
  return erased;
}

/** Blanks the ids inside rows that are about something else, such as a note or a move of many players. */
export async function eraseMentions(tx: Tx, userIds: string[]): Promise<number> {
  const anyShortId = userIds.map(shortId).join("|");
  let erased = 0;
  for (const { table, column, type } of await ourTextColumns(tx)) {
    const [target, value] = [sql.raw(table), sql.raw(column)];
    const suspects = await rows<{ place: string; text: string }>(
      tx,
      sql`select ctid::text as place, ${value}::text as text from ${target}
          where octet_length(${value}::text) >= 8 and ${value}::text ~* ${anyShortId} for no key update`,
    );
    const blank = type.startsWith("json") ? withoutMentionsInJson : withoutMentions;
    for (const { place, text } of suspects) {
      const blanked = blank(text, userIds);
      if (blanked === text) continue;
      erased += await countChanged(
        tx,
        sql`update ${target} set ${value} = ${blanked}::text::${sql.raw(type)} where ctid = ${place}::text::tid`,
      );
    }
  }
  return erased;
}
