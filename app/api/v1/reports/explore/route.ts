import { guardRoute } from "@/app/_guards/route";
import { count, fields, figure, interval, listOf, periodReport } from "@/lib/api/contract";
import { EXPLORE_FIELDS } from "@/lib/explore/question";
import { FILTER_FIELDS } from "@/lib/filters";
import { exploreReport } from "@/server/explore/report";

export const GET = guardRoute("viewer", ({ context, query }) => exploreReport(context, query), {
  summary: "Any measure by up to two dimensions",
  query: { ...FILTER_FIELDS, ...EXPLORE_FIELDS },
  returns: periodReport({ rows: listOf({ key: fields({}), value: figure, interval, players: count }) }),
});
