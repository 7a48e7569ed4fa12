import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, report } from "@/lib/api/contract";
import { rolloutResponse } from "@/lib/api/responses";
import { FILTER_FIELDS } from "@/lib/filters";
import { rolloutReport, rolloutsReport } from "@/server/rollouts/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) =>
    query.phase ? rolloutReport(context, query.phase, query) : rolloutsReport(context),
  {
    summary: "Every phase's latest rollout, or one phase's results",
    query: {
      phase: z.string().optional(),
      attempt: z.string().optional(),
      exclusions: FILTER_FIELDS.exclusions,
    },
    returns: z.union([report({ rollouts: listOf({ players: count }) }), rolloutResponse]),
  },
);
