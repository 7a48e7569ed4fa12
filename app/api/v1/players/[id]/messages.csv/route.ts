import { guardRoute } from "@/app/_guards/route";
import { messageColumns } from "@/components/players/message-columns";
import { csvRows } from "@/components/ui/table";
import { csvDownload } from "@/lib/csv-download";
import { parseFilters } from "@/lib/filters";
import { MAX_HISTORY } from "@/lib/players/history";
import { playerMessages } from "@/server/players/messages";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute<{ id: string }>("viewer", async ({ context, params, query }) => {
  const { messages } = await playerMessages(context, params.id, { ...query, page: undefined }, MAX_HISTORY);
  const { metric = "composite" } = parseFilters(query);
  const rows = csvRows(messageColumns({ metric, messageHref: "" }), messages);
  return csvDownload(`player-messages-${metric}`, rows, (await readStatus(context)).simulated);
});
