"use client";

import { type ReactNode, useState } from "react";
import { NoteText, NoteTime } from "@/components/notes/note-fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { Revision } from "@/lib/notes/inputs";
import type { Note } from "@/lib/notes/note";

type Props = { action: Action<Revision, unknown>; note: Note };

function unchanged({ id, revision, text, withdrawn }: Note, idempotencyKey: string): Revision {
  return { id, basedOn: revision, text, withdrawn, idempotencyKey };
}

function EditForm({ action, note, onDone }: Props & { onDone: () => void }): ReactNode {
  // The page refreshes behind the dialog, and the edit must stay based on what the writer saw.
  const [seen] = useState(note);
  const form = useAction(action, { onDone });
  return (
    <Form form={form} input={({ text = "", at }, key): Revision => ({ ...unchanged(seen, key), text, at })}>
      <NoteText text={seen.text} />
      {seen.userId === null && <NoteTime at={seen.at} />}
      <SubmitButton>Save revision</SubmitButton>
    </Form>
  );
}

export function ReviseNote({ action, note }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const withdrawal = useAction(action);
  return (
    <>
      <Form
        form={withdrawal}
        input={(_, key): Revision => ({ ...unchanged(note, key), withdrawn: !note.withdrawn })}
      >
        <SubmitButton variant="secondary">{note.withdrawn ? "Restore" : "Withdraw"}</SubmitButton>
      </Form>
      <Dialog
        title="Edit the note"
        description="The earlier text stays in the note's revisions."
        open={open}
        onOpenChange={setOpen}
        trigger={<Button>Edit</Button>}
      >
        <EditForm action={action} note={note} onDone={(): void => setOpen(false)} />
      </Dialog>
    </>
  );
}
