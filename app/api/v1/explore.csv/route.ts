import { guardRoute } from "@/app/_guards/route";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { exploreCsv } from "@/lib/explore/csv";
import { EXPLORE_FIELDS } from "@/lib/explore/question";
import { FILTER_FIELDS } from "@/lib/filters";
import { exploreReport } from "@/server/explore/report";

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) => {
    const report = await exploreReport(context, query);
    return csvDownload("explore", exploreCsv(report), report.status.simulated);
  },
  {
    summary: "A measure by dimensions, as a file",
    query: { ...FILTER_FIELDS, ...EXPLORE_FIELDS },
    returns: CSV,
  },
);
