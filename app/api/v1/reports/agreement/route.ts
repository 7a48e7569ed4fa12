import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { agreementReport } from "@/server/agreement/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  agreementReport(context, parseFilters(query)),
);
