import { guardRoute } from "@/app/_guards/route";
import { rolloutReport } from "@/server/rollouts/report";

export const GET = guardRoute<{ phase: string }>("viewer", ({ context, params, query }) =>
  rolloutReport(context, params.phase, query),
);
