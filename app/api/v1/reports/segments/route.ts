import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, report } from "@/lib/api/contract";
import { segmentsReport } from "@/server/segments/segments";

export const GET = guardRoute("viewer", ({ context }) => segmentsReport(context), {
  summary: "The saved segments",
  returns: report({ everyone: count, segments: listOf({ name: z.string(), players: count }) }),
});
