import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import { hasPlayer } from "@/db/game/has-player";
import { appendRevision, insertNote } from "@/db/notes/revisions";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { momentOf, type NewNote, type Revision } from "@/lib/notes/inputs";
import type { NoteRevision } from "@/lib/notes/note";
import type { Actor } from "@/lib/roles";
import { type Context, clockOf } from "@/server/context";
import { loadNote } from "@/server/notes/read-notes";

type Change = Omit<NoteRevision, "author" | "writtenAt"> & { id: number };

/** Stores the revision that `prepare` makes, if any, once for each key. Returns the note's id if it did. */
function writeRevision(
  context: Context,
  actor: Actor,
  idempotencyKey: string,
  prepare: (tx: Tx) => Promise<Change | undefined>,
): Promise<number | undefined> {
  return context.db.write("write note", async (tx) => {
    await lock(tx, "notes");
    const change = (await auditEntryByKey(tx, idempotencyKey)) ? undefined : await prepare(tx);
    if (!change) return;
    const { id, ...revision } = change;
    await appendRevision(tx, id, { ...revision, author: actor.name, writtenAt: context.now() });
    // The text stays out of the audit trail, which outlives a player's erasure.
    await recordAudit(tx, {
      actor: actor.name,
      action: revision.revision === 1 ? "note.add" : "note.revise",
      subject: `note:${id}`,
      reason: "",
      after: { revision: revision.revision, withdrawn: revision.withdrawn },
      idempotencyKey,
    });
    return id;
  });
}

export function addNote(context: Context, actor: Actor, input: NewNote): Promise<number | undefined> {
  return writeRevision(context, actor, input.idempotencyKey, async (tx) => {
    const at = momentOf(input.at, context.now(), clockOf(context));
    if (input.userId && !(await hasPlayer(tx, input.userId)))
      throw new FieldError("userId", "the game has no player with this id");
    return {
      id: await insertNote(tx, input.userId ?? null),
      revision: 1,
      text: input.text,
      at,
      withdrawn: false,
    };
  });
}

/** Edits, withdraws or restores a note. */
export function reviseNote(context: Context, actor: Actor, input: Revision): Promise<number | undefined> {
  const { id, text, withdrawn } = input;
  return writeRevision(context, actor, input.idempotencyKey, async (tx) => {
    const { note } = await loadNote(tx, id);
    if (note.revision !== input.basedOn)
      throw new UserError(
        `${note.author} has changed this note meanwhile. Copy your text, and open the note again to read theirs.`,
        409,
      );
    const at = momentOf(input.at, note.at, clockOf(context));
    const isSame = text === note.text && at === note.at && withdrawn === note.withdrawn;
    return isSame ? undefined : { id, revision: note.revision + 1, text, at, withdrawn };
  });
}
