import { guardPage } from "@/app/_guards/page";
import { removeNoteTextAction, reviseNoteAction } from "@/app/(dashboard)/notes/actions";
import { NoteByline } from "@/components/notes/note-byline";
import { NoteComparison } from "@/components/notes/note-comparison";
import { RemoveNoteText } from "@/components/notes/remove-note-text";
import { ReviseNote } from "@/components/notes/revise-note";
import { RevisionList } from "@/components/notes/revision-list";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { choice, parseFilters } from "@/lib/filters";
import { REMOVED_TEXT } from "@/lib/notes/note";
import { DEFAULT_WINDOW_DAYS, WINDOW_DAYS } from "@/lib/notes/windows";
import { hasRole } from "@/lib/roles";
import { compareAround } from "@/server/notes/compare";
import { readNote } from "@/server/notes/read-notes";

export const metadata = { title: "Note" };

const FIELDS = { days: choice(WINDOW_DAYS.map(String)).transform(Number).default(DEFAULT_WINDOW_DAYS) };

export default explainErrors(async ({ params, searchParams }: PageInput<{ id: string }>) => {
  const { context, actor } = await guardPage("viewer");
  const { days, ...filters } = parseFilters(await searchParams, FIELDS);
  const { note, revisions } = await readNote(context, (await params).id);
  const comparison = note.userId === null ? await compareAround(context, note.at, days, filters) : undefined;
  return (
    <>
      <PageHeader
        title={`Note ${note.id}`}
        back={{ href: "/notes", label: "Notes" }}
        answer={comparison?.answer}
        actions={
          <>
            {hasRole(actor, "editor") && <ReviseNote action={reviseNoteAction} note={note} />}
            {hasRole(actor, "admin") && revisions.some(({ text }) => text !== REMOVED_TEXT) && (
              <RemoveNoteText action={removeNoteTextAction} note={note} />
            )}
          </>
        }
      />
      <div className="card flex flex-col gap-1.5 px-4 py-3">
        <blockquote className="wrap-anywhere max-w-3xl whitespace-pre-line text-base">{note.text}</blockquote>
        <NoteByline note={note} />
      </div>
      {comparison && <NoteComparison comparison={comparison} filters={filters} />}
      {revisions.length > 1 && <RevisionList revisions={revisions} global={note.userId === null} />}
    </>
  );
});
