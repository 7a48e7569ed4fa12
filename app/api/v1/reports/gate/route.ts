import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { parseGate } from "@/lib/gates/gates";
import { gateReport } from "@/server/gates/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  gateReport(context, parseGate(query.gate), parseFilters(query)),
);
