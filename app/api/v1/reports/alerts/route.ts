import { guardRoute } from "@/app/_guards/route";
import { parseFilters, refuseOtherDimensions } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { alertsReport } from "@/server/alerts/report";

export const GET = guardRoute("viewer", ({ context, query }) => {
  const { page, ...filters } = parseFilters(query, { page: ordinal.default(1) });
  refuseOtherDimensions(filters, [], "Alerts");
  return alertsReport(context, page);
});
