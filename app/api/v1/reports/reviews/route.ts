import { guardRoute } from "@/app/_guards/route";
import { readReviews } from "@/server/reviews/read-reviews";

export const GET = guardRoute("viewer", async ({ context }) => (await readReviews(context)).report);
