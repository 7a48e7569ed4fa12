import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, figure, listOf, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { SELECTION_FIELDS } from "@/lib/players/selection";
import { playersReport } from "@/server/players/list";

export const GET = guardRoute("viewer", ({ context, query }) => playersReport(context, query), {
  summary: "A page of the players who match",
  query: { ...FILTER_FIELDS, ...SELECTION_FIELDS },
  returns: periodReport({
    total: count,
    page: count,
    players: listOf({ id: z.guid(), pairs: count, mae: figure }),
  }),
});
