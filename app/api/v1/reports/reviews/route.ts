import { guardRoute } from "@/app/_guards/route";
import { parseFilters, refuseOtherDimensions } from "@/lib/filters";
import { readReviews } from "@/server/reviews/read-reviews";

export const GET = guardRoute("viewer", async ({ context, query }) => {
  refuseOtherDimensions(parseFilters(query), [], "Reviews");
  return (await readReviews(context)).report;
});
