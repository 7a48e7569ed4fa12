import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, figure, listOf, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { JOURNEY_FIELDS, parseJourneyFilters } from "@/lib/journeys/report";
import { journeysReport } from "@/server/journeys/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => journeysReport(context, parseJourneyFilters(query)),
  {
    summary: "The chapter funnel, retention and flows",
    query: { ...FILTER_FIELDS, ...JOURNEY_FIELDS },
    returns: periodReport({
      chapters: listOf({ chapter: z.int(), entered: count, advanced: count, medianDays: figure }),
    }),
  },
);
