import type { ReactNode } from "react";
import type { Session } from "@/app/_guards/authorize";
import { addNoteAction } from "@/app/(dashboard)/notes/actions";
import { AddNote } from "@/components/notes/add-note";
import { NoteList } from "@/components/notes/note-list";
import { attempt } from "@/components/ui/explain-errors";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { plural } from "@/lib/format";
import { hasRole } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import { findNotes } from "@/server/notes/read-notes";

export async function PlayerNotes({
  context,
  actor,
  userId,
}: Session & { userId: string }): Promise<ReactNode> {
  const { value: found, error } = await attempt(findNotes(context, { player: userId }));
  return (
    <Panel
      id="notes"
      title="Notes"
      flush
      error={error}
      empty={found?.total === 0 && "Nobody has written a note on this player."}
      actions={hasRole(actor, "editor") && <AddNote action={addNoteAction} userId={userId} />}
    >
      {found && <NoteList notes={found.notes} onePlayer />}
      {found && found.total > found.notes.length && (
        <Link href={viewHref("/notes", { player: userId })} className="link border-t px-4 py-2.5">
          All {plural(found.total, "note")}
        </Link>
      )}
    </Panel>
  );
}
