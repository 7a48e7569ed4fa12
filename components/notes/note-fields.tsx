import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";
import { TextArea, TextField } from "@/components/ui/fields";
import { wallClock } from "@/lib/time/format";

export function NoteText({ text }: { text?: string }): ReactNode {
  return (
    <TextArea
      name="text"
      label="Note"
      rows={4}
      defaultValue={text}
      onKeyDown={(event): void => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
          event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}

export function NoteTime({ at }: { at: number }): ReactNode {
  const { timeZone } = useDisplay();
  const { day, time } = wallClock(at, timeZone);
  return (
    <TextField
      name="at"
      type="datetime-local"
      label="When it happened"
      hint={`In ${timeZone} time.`}
      defaultValue={`${day}T${time}`}
    />
  );
}
