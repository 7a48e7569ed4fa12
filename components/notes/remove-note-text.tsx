"use client";

import type { ReactNode } from "react";
import { ConfirmAction } from "@/components/erasure/confirm-action";
import { Button } from "@/components/ui/button";
import type { Action } from "@/lib/action-result";
import type { Removal } from "@/lib/notes/inputs";
import type { Note } from "@/lib/notes/note";

export function RemoveNoteText({ note, action }: { note: Note; action: Action<Removal, void> }): ReactNode {
  return (
    <ConfirmAction
      title="Remove this note's text for good?"
      description="The text of every revision is overwritten, and the note is withdrawn. Who wrote it and when stays. It cannot be undone."
      trigger={<Button>Remove text</Button>}
      submit="Remove the text"
      action={action}
      input={({ reason = "" }) => ({ id: note.id, basedOn: note.revision, reason })}
    />
  );
}
