import { type SQL, sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";
import { REVISION_COLUMNS } from "@/db/notes/revisions";
import type { FoundNotes, NoteSearch } from "@/lib/notes/note";

function conditionsOf({ q = "", kind, player }: NoteSearch): SQL[] {
  const searched = sql`lower(concat_ws(' ', text, author, "firstAuthor", "userId"))`;
  return [
    sql`withdrawn = ${kind === "withdrawn"}`,
    ...(kind === "global" ? [sql`"userId" is null`] : []),
    ...(kind === "player" ? [sql`"userId" is not null`] : []),
    ...(player ? [sql`"userId" = ${player}`] : []),
    ...q
      .split(/\s+/)
      .filter(Boolean)
      .map((word) => sql`strpos(${searched}, lower(${word})) > 0`),
  ];
}

/** A page of the notes that hold every word in their text, authors or player id, the latest moment first. */
export function searchNotes(tx: Tx, search: NoteSearch, pageSize: number): Promise<FoundNotes> {
  return onlyRow(
    tx,
    sql`
      with standing as (
        select id, user_id as "userId", latest.*,
               (select author from shadowboard.note_revisions where note_id = notes.id and revision = 1) as "firstAuthor"
        from shadowboard.notes cross join lateral (
          select ${REVISION_COLUMNS} from shadowboard.note_revisions
          where note_id = notes.id order by revision desc limit 1) latest
        where not ${isHidden(sql`notes.user_id`)}),
      found as (select * from standing where ${sql.join(conditionsOf(search), sql` and `)}),
      page as (select * from found order by at desc, id desc limit ${pageSize} offset ${((search.page ?? 1) - 1) * pageSize})
      select (select count(*)::int from found) as total,
             (select coalesce(json_agg(page order by at desc, id desc), '[]') from page) as notes`,
  );
}
