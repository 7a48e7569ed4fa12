import type { TimeMarker } from "@/lib/time/marker";

export const MAX_NOTE_LENGTH = 4_000;
export const NOTES_A_PAGE = 25;
export const REMOVED_TEXT = "[An admin removed this text.]";
const HEADLINE_LENGTH = 80;

/** Times are epoch milliseconds. */
export type NoteRevision = {
  revision: number;
  text: string;
  /** The moment that the note is about. */
  at: number;
  withdrawn: boolean;
  author: string;
  writtenAt: number;
};

/** A note as it now reads. Without a player, it is global. */
export type Note = NoteRevision & { id: number; userId: string | null; firstAuthor: string };

export const NOTE_KINDS = ["global", "player", "withdrawn"] as const;

export type NoteSearch = { q?: string; kind?: (typeof NOTE_KINDS)[number]; player?: string; page?: number };

export type FoundNotes = { total: number; notes: Note[] };

export function noteHref(id: number): string {
  return `/notes/${id}`;
}

/** The first line, cut short if it is long. */
function headlineOf(text: string): string {
  const letters = [...text.split("\n", 1)[0]!.trim()];
  return letters.length > HEADLINE_LENGTH
    ? `${letters.slice(0, HEADLINE_LENGTH - 1).join("")}…`
    : letters.join("");
}

export function markerOf({ id, at, text }: Note): TimeMarker {
  return { at, label: headlineOf(text), kind: "note", href: noteHref(id) };
}
