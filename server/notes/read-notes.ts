import type { Tx } from "@/db/database";
import { revisionsOf } from "@/db/notes/revisions";
import { searchNotes } from "@/db/notes/search-notes";
import { UserError } from "@/lib/errors";
import { ordinal } from "@/lib/input-fields";
import {
  type FoundNotes,
  markerOf,
  NOTES_A_PAGE,
  type Note,
  type NoteRevision,
  type NoteSearch,
} from "@/lib/notes/note";
import type { TimeMarker } from "@/lib/time/marker";
import type { Context } from "@/server/context";

const MAX_MARKERS = 500;

type NoteHistory = { note: Note; revisions: NoteRevision[] };

export async function loadNote(tx: Tx, id: unknown): Promise<NoteHistory> {
  const parsed = ordinal.safeParse(id);
  const revisions = parsed.success ? await revisionsOf(tx, parsed.data) : [];
  const [latest, first] = [revisions[0], revisions.at(-1)];
  if (!latest || !first) throw new UserError("There is no such note. Its player may have been deleted.", 404);
  return { note: { ...latest, id: Number(id), firstAuthor: first.author }, revisions };
}

export function readNote(context: Context, id: unknown): Promise<NoteHistory> {
  return context.db.read("note", (tx) => loadNote(tx, id));
}

export function findNotes(
  context: Context,
  search: NoteSearch,
  pageSize = NOTES_A_PAGE,
): Promise<FoundNotes> {
  return context.db.read("notes", (tx) => searchNotes(tx, search, pageSize));
}

export async function noteMarkers(context: Context): Promise<TimeMarker[]> {
  const { notes } = await findNotes(context, { kind: "global" }, MAX_MARKERS);
  return notes.map(markerOf);
}
