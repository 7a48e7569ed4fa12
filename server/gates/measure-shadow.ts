import type { Limits } from "@/lib/gates/limits";
import type { Measurement } from "@/lib/gates/report";
import { measureShadow, type ShadowSummaries } from "@/lib/gates/shadow-measurement";
import type { ReportScope } from "@/lib/report-scope";
import { DEFAULT_RANGE, type Filters } from "@/lib/view";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { readLatency } from "@/server/latency/read-latency";
import { resolveScope } from "@/server/summaries/scope";

async function readSummaries(context: Context, { period, filters }: ReportScope): Promise<ShadowSummaries> {
  const [agreement, latency] = await Promise.all([
    readAgreement(context, period, filters),
    readLatency(context, period, filters),
  ]);
  return { agreement: agreement.summary, latency: latency.summary };
}

/** With no range given, a gate that asks for more days than the default range holds gets the widest one. */
export async function measureGateOne(
  context: Context,
  { range, from, to, chapter, cohort, metric = "composite" }: Filters,
  limits: Limits,
  known?: ShadowSummaries,
): Promise<Measurement> {
  const widen = !(range || from || to) && limits.gate1Days > Number.parseInt(DEFAULT_RANGE, 10);
  const scope = await resolveScope(context, { range: widen ? "90d" : range, from, to, chapter, cohort });
  const summaries = known && !widen && metric === "composite" ? known : await readSummaries(context, scope);
  return measureShadow(summaries, scope, limits, context.now());
}
