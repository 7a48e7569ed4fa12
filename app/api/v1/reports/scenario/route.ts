import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { periodReport } from "@/lib/api/contract";
import { beforeAndAfter } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { scenarioReport } from "@/server/tuning/report";
import { askedScenario } from "@/server/tuning/saved-scenarios";

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) =>
    scenarioReport(context, parseFilters(query), await askedScenario(context, query)),
  {
    summary: "The log rescored under a scenario",
    query: {
      ...FILTER_FIELDS,
      scenario: z.string().describe("A scenario as JSON").optional(),
      saved: z.string().optional(),
    },
    returns: periodReport(beforeAndAfter),
  },
);
