import { guardRoute } from "@/app/_guards/route";
import { affectedColumns } from "@/components/health/affected-columns";
import { csvRows } from "@/components/ui/table";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { affectedBy } from "@/server/health/affected";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute<{ check: string }>(
  "viewer",
  async ({ context, params }) => {
    const { check, rows } = await affectedBy(context, params.check);
    return csvDownload(check, csvRows(affectedColumns(check), rows), (await readStatus(context)).simulated);
  },
  {
    summary: "The rows behind a health check",
    returns: CSV,
  },
);
