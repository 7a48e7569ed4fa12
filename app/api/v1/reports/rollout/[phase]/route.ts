import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { rolloutResponse } from "@/lib/api/responses";
import { FILTER_FIELDS } from "@/lib/filters";
import { rolloutReport } from "@/server/rollouts/report";

export const GET = guardRoute<{ phase: string }>(
  "viewer",
  ({ context, params, query }) => rolloutReport(context, params.phase, query),
  {
    summary: "A rollout's results",
    query: { attempt: z.string().optional(), exclusions: FILTER_FIELDS.exclusions },
    returns: rolloutResponse,
  },
);
