import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { scenarioReport } from "@/server/tuning/report";
import { askedScenario } from "@/server/tuning/saved-scenarios";

export const GET = guardRoute("viewer", async ({ context, query }) =>
  scenarioReport(context, parseFilters(query), await askedScenario(context, query)),
);
