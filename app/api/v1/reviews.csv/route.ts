import { guardRoute } from "@/app/_guards/route";
import { caseColumns } from "@/components/reviews/case-columns";
import { csvRows } from "@/components/ui/table";
import { csvDownload } from "@/lib/csv-download";
import { parseQueueView } from "@/lib/reviews/inputs";
import { queueOf } from "@/lib/reviews/queue";
import { readReviews } from "@/server/reviews/read-reviews";

export const GET = guardRoute("viewer", async ({ context, actor, query }) => {
  const { view } = parseQueueView(query);
  const { cases, report } = await readReviews(context);
  return csvDownload(
    "review-cases",
    csvRows(caseColumns(view, actor), queueOf(cases, view, actor.id)),
    report.simulated,
  );
});
