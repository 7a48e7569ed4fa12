import { guardRoute } from "@/app/_guards/route";
import { parseJourneyFilters } from "@/lib/journeys/report";
import { journeysReport } from "@/server/journeys/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  journeysReport(context, parseJourneyFilters(query)),
);
