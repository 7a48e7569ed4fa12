import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, fields, report } from "@/lib/api/contract";
import { parseFilters, refuseOtherDimensions } from "@/lib/filters";
import { readReviews } from "@/server/reviews/read-reviews";

export const GET = guardRoute(
  "viewer",
  async ({ context, query }) => {
    refuseOtherDimensions(parseFilters(query), [], "Reviews");
    return (await readReviews(context)).report;
  },
  {
    summary: "Which scorer the reviewers favour",
    returns: report({ simulated: z.boolean(), samples: z.record(z.string(), fields({ cases: count })) }),
  },
);
