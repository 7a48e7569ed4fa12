import { guardRoute } from "@/app/_guards/route";
import { rolloutReport, rolloutsReport } from "@/server/rollouts/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  query.phase ? rolloutReport(context, query.phase, query) : rolloutsReport(context),
);
