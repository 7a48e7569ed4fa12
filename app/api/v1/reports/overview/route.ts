import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { fields, listOf, periodReport } from "@/lib/api/contract";
import { gateResponse, metricsAgreement, percentiles } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { overviewReport } from "@/server/overview/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => overviewReport(context, parseFilters(query)),
  {
    summary: "Gate 1, the headline figures and the findings",
    query: FILTER_FIELDS,
    returns: periodReport({
      gate: gateResponse,
      agreement: fields({ metrics: metricsAgreement }),
      latency: fields(percentiles),
      findings: listOf({ headline: z.string(), detail: z.string() }),
    }),
  },
);
