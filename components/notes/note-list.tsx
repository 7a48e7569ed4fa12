import type { ReactNode } from "react";
import { NoteByline } from "@/components/notes/note-byline";
import { Link } from "@/components/ui/link";
import { type Note, noteHref } from "@/lib/notes/note";

export function NoteList({ notes, onePlayer }: { notes: Note[]; onePlayer?: boolean }): ReactNode {
  return (
    <ul aria-label="Notes">
      {notes.map((note) => (
        <li key={note.id} className="flex flex-col gap-1 border-t px-4 py-3">
          <Link
            href={noteHref(note.id)}
            className="wrap-anywhere line-clamp-4 max-w-3xl whitespace-pre-line hover:text-accent"
          >
            {note.text}
          </Link>
          <NoteByline note={note} hidePlayer={onePlayer}>
            <Link href={noteHref(note.id)} className="link">
              {note.userId ? "Open" : "Before and after"}
            </Link>
          </NoteByline>
        </li>
      ))}
    </ul>
  );
}
