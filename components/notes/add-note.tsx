"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { NoteText, NoteTime } from "@/components/notes/note-fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { NewNote } from "@/lib/notes/inputs";

/** With a `userId`, the note is on that player. Without, the writer chooses. */
type Props = { action: Action<NewNote, unknown>; userId?: string };

const SUBJECTS = [
  { value: "game", label: "The whole game, at a point in time" },
  { value: "player", label: "One player" },
];

function Subject(): ReactNode {
  const [subject, setSubject] = useState("game");
  const [openedAt] = useState(Date.now);
  return (
    <>
      <SelectField
        name="subject"
        label="About"
        options={SUBJECTS}
        onChange={({ target }): void => setSubject(target.value)}
      />
      {subject === "game" ? (
        <NoteTime at={openedAt} />
      ) : (
        <TextField name="userId" label="Player id" spellCheck={false} />
      )}
    </>
  );
}

function NoteForm({ action, userId, onDone }: Props & { onDone: () => void }): ReactNode {
  const form = useAction(action, { onDone });
  // One key whatever is typed, so that correcting an unconfirmed try makes no second note.
  const [idempotencyKey] = useState(() => uuid());
  return (
    <Form
      form={form}
      input={({ text = "", at, userId: typedId }): NewNote => ({
        text,
        at,
        userId: userId ?? typedId,
        idempotencyKey,
      })}
    >
      <NoteText />
      {userId ? (
        form.fields.userId && <p className="text-bad first-letter:uppercase">{form.fields.userId}</p>
      ) : (
        <Subject />
      )}
      <SubmitButton>Save note</SubmitButton>
    </Form>
  );
}

export function AddNote({ action, userId }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title={userId ? "Add a note on this player" : "Add a note"}
      description="Everyone who can see the dashboard can read it."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button variant={userId ? "secondary" : "primary"} size={userId ? "sm" : "md"}>
          <Plus size={14} /> Add a note
        </Button>
      }
    >
      <NoteForm action={action} userId={userId} onDone={(): void => setOpen(false)} />
    </Dialog>
  );
}
