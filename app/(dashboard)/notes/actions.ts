"use server";

import { guardAction } from "@/app/_guards/action";
import { newNoteSchema, revisionSchema } from "@/lib/notes/inputs";
import { addNote, reviseNote } from "@/server/notes/write-notes";

export const addNoteAction = guardAction("editor", newNoteSchema, (input, { context, actor }) =>
  addNote(context, actor, input),
);

export const reviseNoteAction = guardAction("editor", revisionSchema, (input, { context, actor }) =>
  reviseNote(context, actor, input),
);
