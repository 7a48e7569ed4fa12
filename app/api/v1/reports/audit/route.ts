import { guardRoute } from "@/app/_guards/route";
import { auditReport } from "@/server/audit/report";

export const GET = guardRoute("viewer", ({ context, actor, query }) => auditReport(context, actor, query));
