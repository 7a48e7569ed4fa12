import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { parseGate } from "@/lib/gates/gates";
import { gateReport } from "@/server/gates/report";

export const GET = guardRoute<{ gate: string }>("viewer", ({ context, query, params }) =>
  gateReport(context, parseGate(params.gate, 404), parseFilters(query)),
);
