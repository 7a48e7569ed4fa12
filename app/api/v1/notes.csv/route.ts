import { guardRoute } from "@/app/_guards/route";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { parseFilters } from "@/lib/filters";
import { NOTE_SEARCH_FIELDS } from "@/lib/notes/inputs";
import { findNotes } from "@/server/notes/read-notes";

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) => {
    const { q, kind, player } = parseFilters(query, NOTE_SEARCH_FIELDS);
    const { notes } = await findNotes(context, { q, kind, player }, Number.MAX_SAFE_INTEGER);
    return csvDownload(
      "notes",
      [
        ["note", "at", "player", "author", "revision", "text"],
        ...notes.map((note) => [
          note.id,
          new Date(note.at).toISOString(),
          note.userId,
          note.firstAuthor,
          note.revision,
          note.text,
        ]),
      ],
      false,
    );
  },
  {
    summary: "Every note that matches",
    query: { q: NOTE_SEARCH_FIELDS.q, kind: NOTE_SEARCH_FIELDS.kind, player: NOTE_SEARCH_FIELDS.player },
    returns: CSV,
  },
);
