import { guardRoute } from "@/app/_guards/route";
import { parsePopulationFilters, populationReport } from "@/server/population/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  populationReport(context, parsePopulationFilters(query)),
);
