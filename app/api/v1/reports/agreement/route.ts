import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, fields, listOf, periodReport } from "@/lib/api/contract";
import { metricsAgreement } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { agreementReport } from "@/server/agreement/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => agreementReport(context, parseFilters(query)),
  {
    summary: "How closely the scorers agree",
    query: FILTER_FIELDS,
    returns: periodReport({
      metrics: metricsAgreement,
      thresholds: fields({ premature: count, missed: count }),
      trend: listOf({ bucket: z.string(), pairs: count, partial: z.boolean() }),
    }),
  },
);
