import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, report } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { PLAYER_FIELDS, playerReport } from "@/server/players/report";

export const GET = guardRoute<{ id: string }>(
  "viewer",
  ({ context, params, query }) => playerReport(context, params.id, query),
  {
    summary: "One player",
    query: { ...PLAYER_FIELDS, metric: FILTER_FIELDS.metric, exclusions: FILTER_FIELDS.exclusions },
    returns: report({ id: z.guid(), cohort: z.string(), messages: count }),
  },
);
