import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { listOf, report } from "@/lib/api/contract";
import { parseFilters } from "@/lib/filters";
import { healthReport } from "@/server/health/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => healthReport(context, "api", parseFilters(query)),
  {
    summary: "What is wrong with the data or the set-up",
    returns: report({ level: z.string(), checks: listOf({ id: z.string(), level: z.string() }) }),
  },
);
