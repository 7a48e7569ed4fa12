import { guardRoute } from "@/app/_guards/route";
import { csvDownload } from "@/lib/csv-download";
import { exploreCsv } from "@/lib/explore/csv";
import { exploreReport } from "@/server/explore/report";

export const GET = guardRoute("viewer", async ({ context, query }) => {
  const report = await exploreReport(context, query);
  return csvDownload("explore", exploreCsv(report), report.status.simulated);
});
