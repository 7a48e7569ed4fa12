import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { healthReport } from "@/server/health/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  healthReport(context, "api", parseFilters(query)),
);
