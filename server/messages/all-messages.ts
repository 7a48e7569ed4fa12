import type { RawFilters } from "@/lib/filters";
import type { ListedMessage, MessagesReport } from "@/lib/messages/report";
import type { Context } from "@/server/context";
import { messagesReport } from "@/server/messages/report";

const PAGE_SIZE = 2000;

/** A whole list, page by page, so that neither memory nor a transaction has to hold it. */
export async function* allMessages(context: Context, query: RawFilters): AsyncGenerator<ListedMessage[]> {
  let after: string | undefined;
  do {
    const page: MessagesReport = await messagesReport(context, { ...query, after }, PAGE_SIZE);
    yield page.messages;
    after = page.next ?? undefined;
  } while (after);
}
