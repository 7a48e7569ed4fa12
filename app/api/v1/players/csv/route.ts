import { guardRoute } from "@/app/_guards/route";
import { listColumns } from "@/components/players/list-columns";
import { csvRows } from "@/components/ui/table";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { FILTER_FIELDS } from "@/lib/filters";
import { SELECTION_FIELDS } from "@/lib/players/selection";
import { playersReport } from "@/server/players/list";

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) => {
    const report = await playersReport(context, { ...query, page: undefined }, Number.MAX_SAFE_INTEGER);
    return csvDownload("players", csvRows(listColumns(report), report.players), report.status.simulated);
  },
  {
    summary: "Every player of a list",
    query: { ...FILTER_FIELDS, ...SELECTION_FIELDS },
    returns: CSV,
  },
);
