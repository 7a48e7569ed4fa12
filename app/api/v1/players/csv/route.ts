import { guardRoute } from "@/app/_guards/route";
import { listColumns } from "@/components/players/list-columns";
import { csvRows } from "@/components/ui/table";
import { csvDownload } from "@/lib/csv-download";
import { playersReport } from "@/server/players/list";

export const GET = guardRoute("viewer", async ({ context, query }) => {
  const report = await playersReport(context, { ...query, page: undefined }, Number.MAX_SAFE_INTEGER);
  return csvDownload("players", csvRows(listColumns(report), report.players), report.status.simulated);
});
