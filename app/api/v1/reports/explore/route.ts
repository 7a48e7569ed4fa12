import { guardRoute } from "@/app/_guards/route";
import { exploreReport } from "@/server/explore/report";

export const GET = guardRoute("viewer", ({ context, query }) => exploreReport(context, query));
