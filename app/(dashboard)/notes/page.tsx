import { guardPage } from "@/app/_guards/page";
import { addNoteAction } from "@/app/(dashboard)/notes/actions";
import { AddNote } from "@/components/notes/add-note";
import { NoteFilters } from "@/components/notes/note-filters";
import { NoteList } from "@/components/notes/note-list";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { plural } from "@/lib/format";
import { NOTE_SEARCH_FIELDS } from "@/lib/notes/inputs";
import { NOTES_A_PAGE } from "@/lib/notes/note";
import { hasRole } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import { findNotes } from "@/server/notes/read-notes";

export const metadata = { title: "Notes" };

function answerOf(total: number, isSearch: boolean): string {
  if (isSearch) return total === 0 ? "No note matches." : `${plural(total, "note matches", "notes match")}.`;
  return total === 0 ? "Nobody has written a note yet." : `The team has written ${plural(total, "note")}.`;
}

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const { q, kind, player, page = 1 } = parseFilters(await searchParams, NOTE_SEARCH_FIELDS);
  const { notes, total } = await findNotes(context, { q, kind, player, page });
  const isSearch = Boolean(q || kind || player);
  const whyEmpty = isSearch
    ? "A note matches if it holds every word in its text, its authors or its player's id."
    : "Write down what changed and when, such as “retuned the trust weights”.";
  return (
    <>
      <PageHeader
        title="Notes"
        answer={answerOf(total, isSearch)}
        detail="A note on the whole game is marked on every time chart, and compares the days before it with the days after."
        actions={hasRole(actor, "editor") && <AddNote action={addNoteAction} />}
      />
      <NoteFilters />
      <Panel
        title="Latest first"
        flush
        empty={total === 0 && whyEmpty}
        csvHref={total > 0 ? viewHref("/api/v1/notes.csv", { q, kind, player }) : undefined}
      >
        <NoteList notes={notes} />
        {(total > NOTES_A_PAGE || page > 1) && (
          <Pagination
            page={page}
            pageSize={NOTES_A_PAGE}
            total={total}
            href={(to): string => viewHref("/notes", { q, kind, player, page: to })}
          />
        )}
      </Panel>
    </>
  );
});
