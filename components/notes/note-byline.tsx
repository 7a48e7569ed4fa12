import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { PlayerLink } from "@/components/ui/player-link";
import { Time } from "@/components/ui/time";
import type { Note } from "@/lib/notes/note";

type Props = { note: Note; hidePlayer?: boolean; children?: ReactNode };

export function NoteByline({ note, hidePlayer, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
      {note.withdrawn && <Badge tone="warn">Withdrawn</Badge>}
      <Time at={note.at} />
      <span className="wrap-anywhere">{note.firstAuthor}</span>
      {note.revision > 1 && <span>Revision {note.revision}</span>}
      {note.userId && !hidePlayer && (
        <span>
          On player <PlayerLink id={note.userId} />
        </span>
      )}
      {children}
    </div>
  );
}
