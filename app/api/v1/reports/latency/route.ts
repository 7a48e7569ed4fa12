import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { latencyReport } from "@/server/latency/report";

export const GET = guardRoute("viewer", ({ context, query }) => latencyReport(context, parseFilters(query)));
