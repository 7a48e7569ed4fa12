import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { gateResponse } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { GATES, parseGate } from "@/lib/gates/gates";
import { gateReport } from "@/server/gates/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => gateReport(context, parseGate(query.gate), parseFilters(query)),
  {
    summary: "A gate's verdict",
    query: { ...FILTER_FIELDS, gate: z.enum(GATES.map(String)) },
    returns: gateResponse,
  },
);
