import { guardRoute } from "@/app/_guards/route";
import { fields, periodReport } from "@/lib/api/contract";
import { beforeAndAfter } from "@/lib/api/responses";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { FIT_FIELDS } from "@/lib/tuning/report";
import { fitReport } from "@/server/tuning/fit";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => {
    const { aim, maxMissed, ...filters } = parseFilters(query, FIT_FIELDS);
    return fitReport(context, filters, { aim, maxMissed });
  },
  {
    summary: "A fitted scenario, judged on held-out players",
    query: { ...FILTER_FIELDS, ...FIT_FIELDS },
    returns: periodReport({ scenario: fields({}), heldOut: fields(beforeAndAfter) }),
  },
);
