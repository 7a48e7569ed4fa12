import { Readable } from "node:stream";
import { guardRoute } from "@/app/_guards/route";
import { MESSAGE_COLUMNS, MESSAGE_PROBLEMS } from "@/components/messages/message-columns";
import { csvRows } from "@/components/ui/table";
import { toCsv } from "@/lib/csv";
import { csvDownload } from "@/lib/csv-download";
import type { ListedMessage } from "@/lib/messages/report";
import { allMessages } from "@/server/messages/all-messages";
import { messagesReport } from "@/server/messages/report";

const COLUMNS = [...MESSAGE_COLUMNS, MESSAGE_PROBLEMS];

async function* csvText(pages: AsyncIterable<ListedMessage[]>): AsyncGenerator<string> {
  yield toCsv(csvRows(COLUMNS, []));
  for await (const page of pages) yield toCsv(csvRows(COLUMNS, page).slice(1), { bom: false });
}

export const GET = guardRoute("viewer", async ({ context, query }) => {
  // Asked before the response begins, so that a bad filter still gets its status and message.
  const { status, metric } = await messagesReport(context, query, 1);
  const body = Readable.from(csvText(allMessages(context, query)), { objectMode: false });
  const { headers } = csvDownload(`${status.simulated ? "simulated-data-" : ""}messages-${metric}`, []);
  return new Response(Readable.toWeb(body) as ReadableStream, { headers });
});
