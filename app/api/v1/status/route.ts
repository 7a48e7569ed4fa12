import { guardRoute } from "@/app/_guards/route";
import { syncStatus } from "@/lib/api/contract";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute("viewer", ({ context }) => readStatus(context), {
  summary: "How fresh the figures are",
  returns: syncStatus,
});
