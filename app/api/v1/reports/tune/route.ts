import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { FIT_FIELDS } from "@/lib/tuning/report";
import { fitReport } from "@/server/tuning/fit";

export const GET = guardRoute("viewer", ({ context, query }) => {
  const { aim, maxMissed, ...filters } = parseFilters(query, FIT_FIELDS);
  return fitReport(context, filters, { aim, maxMissed });
});
