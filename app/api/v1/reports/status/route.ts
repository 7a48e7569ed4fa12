import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, fields, listOf, report, syncStatus, verdict } from "@/lib/api/contract";
import { refuseFilters } from "@/lib/filters";
import { statusReport } from "@/server/status/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => {
    refuseFilters(query, "The status");
    return statusReport(context);
  },
  {
    summary: "Where the project stands",
    returns: report({
      phase: z.int().nullable(),
      gates: listOf({ gate: z.int(), verdict, position: z.enum(["done", "present", "ahead"]) }),
      rollouts: listOf({ phase: z.int(), status: z.string(), players: count }),
      next: fields({ text: z.string(), expectedOn: z.iso.date().nullable() }),
      status: syncStatus,
    }),
  },
);
