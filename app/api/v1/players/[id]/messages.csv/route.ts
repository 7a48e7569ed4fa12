import { guardRoute } from "@/app/_guards/route";
import { messageColumns } from "@/components/players/message-columns";
import { csvRows } from "@/components/ui/table";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { MAX_HISTORY } from "@/lib/players/history";
import { LOG_FIELDS, playerMessages } from "@/server/players/messages";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute<{ id: string }>(
  "viewer",
  async ({ context, params, query }) => {
    const { messages } = await playerMessages(context, params.id, { ...query, page: undefined }, MAX_HISTORY);
    const { metric = "composite" } = parseFilters(query);
    const rows = csvRows(messageColumns({ metric, messageHref: "" }), messages);
    return csvDownload(`player-messages-${metric}`, rows, (await readStatus(context)).simulated);
  },
  {
    summary: "One player's messages, as a file",
    query: { order: LOG_FIELDS.order, metric: FILTER_FIELDS.metric, exclusions: FILTER_FIELDS.exclusions },
    returns: CSV,
  },
);
