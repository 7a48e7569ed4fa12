import { guardRoute } from "@/app/_guards/route";
import { refuseFilters } from "@/lib/filters";
import { statusReport } from "@/server/status/report";

export const GET = guardRoute("viewer", ({ context, query }) => {
  refuseFilters(query, "The status");
  return statusReport(context);
});
