import type { Limits } from "@/lib/gates/limits";
import type { Measurement } from "@/lib/gates/report";
import { measureShadow, type ShadowSummaries } from "@/lib/gates/shadow-measurement";
import type { ReportScope } from "@/lib/report-scope";
import { resolvePeriod } from "@/lib/time/period";
import { DEFAULT_RANGE } from "@/lib/view";
import { readAgreement } from "@/server/agreement/read-agreement";
import { type Context, clockOf } from "@/server/context";
import { readLatency } from "@/server/latency/read-latency";

/** With no range given, a gate that asks for more days than the default range holds gets the widest. */
function widened(context: Context, scope: ReportScope, limits: Limits): ReportScope {
  const { range, from, to } = scope.filters;
  if (range || from || to || limits.gate1Days <= Number.parseInt(DEFAULT_RANGE, 10)) return scope;
  const filters = { ...scope.filters, range: "90d" as const };
  return { ...scope, filters, period: resolvePeriod(filters, clockOf(context)) };
}

export async function measureGateOne(
  context: Context,
  asked: ReportScope,
  limits: Limits,
  known?: ShadowSummaries,
): Promise<Measurement> {
  const scope = widened(context, asked, limits);
  const { metric = "composite", compare: _, ...filters } = scope.filters;
  const read = async (): Promise<ShadowSummaries> => {
    const [agreement, latency] = await Promise.all([
      readAgreement(context, scope.period, filters),
      readLatency(context, scope.period, filters),
    ]);
    return { agreement: agreement.summary, latency: latency.summary };
  };
  const summaries = known && scope === asked && metric === "composite" ? known : await read();
  return measureShadow(summaries, { ...scope, filters }, limits, context.now());
}
