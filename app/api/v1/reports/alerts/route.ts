import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, report } from "@/lib/api/contract";
import { parseFilters, refuseOtherDimensions } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { alertsReport } from "@/server/alerts/report";

const FIELDS = { page: ordinal.default(1) };

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => {
    const { page, ...filters } = parseFilters(query, FIELDS);
    refuseOtherDimensions(filters, [], "Alerts");
    return alertsReport(context, page);
  },
  {
    summary: "The alerts that fire, and their history",
    query: FIELDS,
    returns: report({
      firing: listOf({ condition: z.string(), level: z.enum(["critical", "warning"]), title: z.string() }),
      total: count,
    }),
  },
);
