import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { overviewReport } from "@/server/overview/report";

export const GET = guardRoute("viewer", ({ context, query }) => overviewReport(context, parseFilters(query)));
