import { guardRoute } from "@/app/_guards/route";
import { periodReport } from "@/lib/api/contract";
import { percentiles } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { latencyReport } from "@/server/latency/report";

export const GET = guardRoute("viewer", ({ context, query }) => latencyReport(context, parseFilters(query)), {
  summary: "How long the Bayesian scorer takes",
  query: FILTER_FIELDS,
  returns: periodReport(percentiles),
});
