"use server";

import { guardAction } from "@/app/_guards/action";
import { newNoteSchema, removalSchema, revisionSchema } from "@/lib/notes/inputs";
import { addNote, removeNoteText, reviseNote } from "@/server/notes/write-notes";

export const addNoteAction = guardAction("editor", newNoteSchema, (input, { context, actor }) =>
  addNote(context, actor, input),
);

export const reviseNoteAction = guardAction("editor", revisionSchema, (input, { context, actor }) =>
  reviseNote(context, actor, input),
);

export const removeNoteTextAction = guardAction("admin", removalSchema, (input, { context, actor }) =>
  removeNoteText(context, actor, input),
);
