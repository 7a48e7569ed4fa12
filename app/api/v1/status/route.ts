import { guardRoute } from "@/app/_guards/route";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute("viewer", ({ context }) => readStatus(context));
