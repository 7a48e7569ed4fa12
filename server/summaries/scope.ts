import type { ReportScope } from "@/lib/report-scope";
import { resolvePeriod } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";
import { readStatus } from "@/server/summaries/status";

export async function resolveScope(context: Context, filters: Filters): Promise<ReportScope> {
  const status = await readStatus(context);
  const newestAt = status.newestAt === null ? null : Date.parse(status.newestAt);
  return { filters, period: resolvePeriod(filters, clockOf(context), newestAt), status };
}
