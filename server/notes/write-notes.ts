import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import { hasPlayer } from "@/db/game/has-player";
import { appendRevision, insertNote, overwriteTexts } from "@/db/notes/revisions";
import { FieldError } from "@/lib/action-result";
import { staleForm } from "@/lib/errors";
import type { NewNote, Removal, Revision } from "@/lib/notes/inputs";
import { type Note, type NoteRevision, REMOVED_TEXT } from "@/lib/notes/note";
import type { Actor } from "@/lib/roles";
import { momentOf } from "@/lib/time/wall-time";
import { type Context, clockOf } from "@/server/context";
import { loadNote } from "@/server/notes/read-notes";

const SUBJECT = "note:";

async function writeRevision(
  tx: Tx,
  actor: Actor,
  { id, ...revision }: Omit<NoteRevision, "author"> & { id: number },
  idempotencyKey?: string,
): Promise<number> {
  await appendRevision(tx, id, { ...revision, author: actor.name });
  // The text stays out of the audit trail, which outlives a player's erasure.
  await recordAudit(tx, {
    actor: actor.name,
    action: revision.revision === 1 ? "note.add" : "note.revise",
    subject: `${SUBJECT}${id}`,
    reason: "",
    after: { revision: revision.revision, withdrawn: revision.withdrawn },
    idempotencyKey,
  });
  return id;
}

/** Returns the note's id, unless the edit changes nothing. */
async function edit(
  tx: Tx,
  context: Context,
  actor: Actor,
  note: Note,
  { text, at: wallTime, withdrawn }: Pick<Revision, "text" | "at" | "withdrawn">,
  idempotencyKey?: string,
): Promise<number | undefined> {
  const at = momentOf(wallTime, note.at, clockOf(context));
  if (text === note.text && at === note.at && withdrawn === note.withdrawn) return;
  const revision = {
    id: note.id,
    revision: note.revision + 1,
    text,
    at,
    withdrawn,
    writtenAt: context.now(),
  };
  return writeRevision(tx, actor, revision, idempotencyKey);
}

/** A key makes one note. Sent again with corrections, it revises that note. */
export function addNote(context: Context, actor: Actor, input: NewNote): Promise<number | undefined> {
  const { text, userId = null, idempotencyKey } = input;
  return context.db.write("add note", async (tx) => {
    await lock(tx, "notes");
    const earlier = await auditEntryByKey(tx, idempotencyKey);
    if (earlier) {
      const { note } = await loadNote(tx, earlier.subject.slice(SUBJECT.length));
      if (note.userId !== userId || note.author !== actor.name || note.withdrawn)
        throw staleForm(`Your earlier try became note ${note.id} after all, and this cannot replace it`);
      return edit(tx, context, actor, note, { text, at: input.at, withdrawn: false });
    }
    const writtenAt = context.now();
    const at = momentOf(input.at, writtenAt, clockOf(context));
    if (userId && !(await hasPlayer(tx, userId)))
      throw new FieldError("userId", "the game has no player with this id");
    const id = await insertNote(tx, userId);
    return writeRevision(
      tx,
      actor,
      { id, revision: 1, text, at, withdrawn: false, writtenAt },
      idempotencyKey,
    );
  });
}

/** Edits, withdraws or restores a note. */
export function reviseNote(context: Context, actor: Actor, input: Revision): Promise<number | undefined> {
  return context.db.write("revise note", async (tx) => {
    await lock(tx, "notes");
    if (await auditEntryByKey(tx, input.idempotencyKey)) return;
    const { note } = await loadNote(tx, input.id);
    if (note.revision !== input.basedOn) throw staleForm(`${note.author} has changed this note meanwhile`);
    return edit(tx, context, actor, note, input, input.idempotencyKey);
  });
}

/** Overwrites the text of every revision for good, and withdraws the note. Who wrote it and when stays. */
export function removeNoteText(
  context: Context,
  actor: Actor,
  { id, basedOn, reason }: Removal,
): Promise<void> {
  return context.db.write("remove note text", async (tx) => {
    await lock(tx, "notes");
    const { note } = await loadNote(tx, id);
    if (note.revision !== basedOn) throw staleForm(`${note.author} has changed this note meanwhile`);
    await overwriteTexts(tx, id, REMOVED_TEXT);
    const last = { revision: note.revision + 1, withdrawn: true };
    await appendRevision(tx, id, {
      ...last,
      text: REMOVED_TEXT,
      at: note.at,
      author: actor.name,
      writtenAt: context.now(),
    });
    await recordAudit(tx, {
      actor: actor.name,
      action: "note.remove_text",
      subject: `${SUBJECT}${id}`,
      reason,
      after: last,
    });
  });
}
