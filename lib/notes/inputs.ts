import { z } from "zod";
import { choice } from "@/lib/filters";
import { ordinal, reasonSchema, writtenText } from "@/lib/input-fields";
import { MAX_NOTE_LENGTH, NOTE_KINDS } from "@/lib/notes/note";
import { playerIdSchema } from "@/lib/player-id";
import { wallTimeSchema } from "@/lib/time/wall-time";

const MAX_SEARCH_LENGTH = 200;

const content = {
  text: writtenText(MAX_NOTE_LENGTH).min(1, "write something first"),
  /** A wall time in the reporting zone. Left out, it is now, or in an edit the time that the note had. */
  at: wallTimeSchema.optional(),
  idempotencyKey: z.uuid(),
};

export const newNoteSchema = z.object({ ...content, userId: playerIdSchema.optional() });
export const revisionSchema = z.object({ ...content, id: ordinal, basedOn: ordinal, withdrawn: z.boolean() });
export const removalSchema = z.object({ id: ordinal, basedOn: ordinal, reason: reasonSchema });

export type Removal = z.output<typeof removalSchema>;
export type NewNote = z.output<typeof newNoteSchema>;
export type Revision = z.output<typeof revisionSchema>;

export const NOTE_SEARCH_FIELDS = {
  q: writtenText(MAX_SEARCH_LENGTH).optional(),
  kind: choice(NOTE_KINDS).optional(),
  player: playerIdSchema.optional(),
  page: ordinal.optional(),
};
