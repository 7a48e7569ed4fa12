import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { alertsReport } from "@/server/alerts/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  alertsReport(context, parseFilters(query, { page: ordinal.default(1) }).page),
);
