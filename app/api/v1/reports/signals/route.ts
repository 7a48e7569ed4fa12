import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { SIGNALS_FIELDS, signalsReport } from "@/server/signals/report";

export const GET = guardRoute("viewer", ({ context, query }) => signalsReport(context, query), {
  summary: "The signals that the game has sent",
  query: { ...FILTER_FIELDS, ...SIGNALS_FIELDS },
  returns: periodReport({ signals: listOf({ name: z.string(), values: count }) }),
});
