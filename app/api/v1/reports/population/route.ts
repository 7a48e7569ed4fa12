import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { POPULATION_FIELDS, parsePopulationFilters, populationReport } from "@/server/population/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => populationReport(context, parsePopulationFilters(query)),
  {
    summary: "The active players' present states",
    query: { ...FILTER_FIELDS, ...POPULATION_FIELDS },
    returns: periodReport({
      players: count,
      archived: count,
      emotions: z.record(z.string(), count),
      engagement: z.record(z.string(), count),
    }),
  },
);
