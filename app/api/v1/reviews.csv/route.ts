import { guardRoute } from "@/app/_guards/route";
import { caseColumns } from "@/components/reviews/case-columns";
import { csvRows } from "@/components/ui/table";
import { CSV } from "@/lib/api/contract";
import { csvDownload } from "@/lib/csv-download";
import { FILTER_FIELDS } from "@/lib/filters";
import { parseQueueView, QUEUE_FIELDS } from "@/lib/reviews/inputs";
import { queueOf } from "@/lib/reviews/queue";
import { readReviews } from "@/server/reviews/read-reviews";

export const GET = guardRoute(
  "viewer",
  async ({ context, actor, query }) => {
    const { view } = parseQueueView(query);
    const { cases, report } = await readReviews(context);
    return csvDownload(
      "review-cases",
      csvRows(caseColumns(view, actor), queueOf(cases, view, actor.id)),
      report.simulated,
    );
  },
  {
    summary: "Every review case of a list",
    query: { ...QUEUE_FIELDS, chapter: FILTER_FIELDS.chapter, metric: FILTER_FIELDS.metric },
    returns: CSV,
  },
);
