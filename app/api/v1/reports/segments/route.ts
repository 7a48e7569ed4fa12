import { guardRoute } from "@/app/_guards/route";
import { segmentsReport } from "@/server/segments/segments";

export const GET = guardRoute("viewer", ({ context }) => segmentsReport(context));
