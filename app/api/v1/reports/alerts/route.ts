import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { pageNumber } from "@/lib/gates/inputs";
import { alertsReport } from "@/server/alerts/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  alertsReport(context, parseFilters(query, { page: pageNumber }).page),
);
