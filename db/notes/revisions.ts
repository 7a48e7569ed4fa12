import { eq, type SQL, sql } from "drizzle-orm";
import { epochMs, onlyRow, rows, type Tx } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";
import { noteRevisions } from "@/db/schema/notes";
import type { NoteRevision } from "@/lib/notes/note";

export const REVISION_COLUMNS: SQL = sql`revision, text, ${epochMs(sql`at`)} as at, withdrawn, author,
  ${epochMs(sql`written_at`)} as "writtenAt"`;

export async function insertNote(tx: Tx, userId: string | null): Promise<number> {
  const { id } = await onlyRow<{ id: number }>(
    tx,
    sql`insert into shadowboard.notes (user_id) values (${userId}) returning id`,
  );
  return id;
}

export async function appendRevision(tx: Tx, noteId: number, revision: NoteRevision): Promise<void> {
  await tx
    .insert(noteRevisions)
    .values({ ...revision, noteId, at: new Date(revision.at), writtenAt: new Date(revision.writtenAt) });
}

export async function overwriteTexts(tx: Tx, noteId: number, text: string): Promise<void> {
  await tx.update(noteRevisions).set({ text }).where(eq(noteRevisions.noteId, noteId));
}

/** The newest first. There are none if there is no such note. */
export function revisionsOf(tx: Tx, noteId: number): Promise<(NoteRevision & { userId: string | null })[]> {
  return rows(
    tx,
    sql`select user_id as "userId", ${REVISION_COLUMNS}
        from shadowboard.notes join shadowboard.note_revisions on note_id = id
        where id = ${noteId} and not ${isHidden(sql`notes.user_id`)} order by revision desc`,
  );
}
