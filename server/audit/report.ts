import { z } from "zod";
import { auditAreas, listAudit } from "@/db/audit";
import { ADMIN_AREAS, type AuditReport, describeEntry, ENTRIES_A_PAGE } from "@/lib/audit/entry";
import { parseFilters, type RawFilters, refuseFilters } from "@/lib/filters";
import { plural } from "@/lib/format";
import { ordinal, writtenText } from "@/lib/input-fields";
import { type Actor, hasRole } from "@/lib/roles";
import { formatDateTime } from "@/lib/time/format";
import type { Context } from "@/server/context";

export const AUDIT_FIELDS = {
  area: z
    .string()
    .regex(/^[a-z_]{1,40}$/, "must be a word such as rollout")
    .optional(),
  actor: writtenText(320).optional(),
  page: ordinal.default(1),
};

export async function auditReport(context: Context, reader: Actor, query: RawFilters): Promise<AuditReport> {
  refuseFilters(query, "The audit trail");
  const { area, actor, page } = parseFilters(query, AUDIT_FIELDS);
  const withheld = hasRole(reader, "admin") ? [] : ADMIN_AREAS;
  const { stored, total, areas } = await context.db.read("audit trail", async (tx) => ({
    ...(await listAudit(
      tx,
      { area, actor, withheld },
      { limit: ENTRIES_A_PAGE, offset: (page - 1) * ENTRIES_A_PAGE },
    )),
    areas: await auditAreas(tx, withheld),
  }));
  const latest = page === 1 ? stored[0] : undefined;
  const last = latest
    ? ` The latest is by ${latest.actor}, on ${formatDateTime(latest.at.getTime(), context.settings.timeZone)}.`
    : "";
  const answer = `The trail holds ${total === 0 ? "no change" : plural(total, "change")}${area || actor ? " of this kind" : ""}.${last}`;
  return { answer, areas, entries: stored.map(describeEntry), total, page };
}
