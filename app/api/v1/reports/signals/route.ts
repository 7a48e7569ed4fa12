import { guardRoute } from "@/app/_guards/route";
import { signalsReport } from "@/server/signals/report";

export const GET = guardRoute("viewer", ({ context, query }) => signalsReport(context, query));
