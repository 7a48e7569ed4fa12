import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, report } from "@/lib/api/contract";
import { AUDIT_FIELDS, auditReport } from "@/server/audit/report";

export const GET = guardRoute("viewer", ({ context, actor, query }) => auditReport(context, actor, query), {
  summary: "A page of the audit trail",
  query: AUDIT_FIELDS,
  returns: report({
    total: count,
    entries: listOf({
      at: z.iso.datetime(),
      actor: z.string(),
      action: z.string(),
      subject: z.string(),
      reason: z.string(),
    }),
  }),
});
