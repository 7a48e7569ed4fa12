import { Readable } from "node:stream";
import { guardRoute } from "@/app/_guards/route";
import { MESSAGE_COLUMNS, MESSAGE_PROBLEMS } from "@/components/messages/message-columns";
import { csvRows } from "@/components/ui/table";
import { CSV } from "@/lib/api/contract";
import { type CsvValue, markSimulated, toCsv } from "@/lib/csv";
import { csvDownload } from "@/lib/csv-download";
import { FILTER_FIELDS } from "@/lib/filters";
import { MESSAGE_FIELDS } from "@/lib/messages/parse-selection";
import type { ListedMessage } from "@/lib/messages/report";
import { allMessages, messagesReport } from "@/server/messages/report";

const COLUMNS = [...MESSAGE_COLUMNS, MESSAGE_PROBLEMS];

async function* csvText(pages: AsyncIterable<ListedMessage[]>, simulated: boolean): AsyncGenerator<string> {
  const rowsOf = (page: ListedMessage[]): CsvValue[][] => markSimulated(csvRows(COLUMNS, page), simulated);
  yield toCsv(rowsOf([]));
  for await (const page of pages) yield toCsv(rowsOf(page).slice(1), { bom: false });
}

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) => {
    // Asked before the response begins, so that a bad filter still gets its status and message.
    const { status, metric } = await messagesReport(context, query, 1);
    const body = Readable.from(csvText(allMessages(context, query), status.simulated), { objectMode: false });
    const { headers } = csvDownload(`messages-${metric}`, [], status.simulated);
    return new Response(Readable.toWeb(body) as ReadableStream, { headers });
  },
  {
    summary: "Every message of a list",
    query: { ...FILTER_FIELDS, ...MESSAGE_FIELDS },
    returns: CSV,
  },
);
