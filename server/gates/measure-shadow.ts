import type { Copy } from "@/db/copy/copy";
import type { Limits } from "@/lib/gates/limits";
import type { Measurement } from "@/lib/gates/report";
import { measureShadow, type ShadowSummaries } from "@/lib/gates/shadow-measurement";
import { dimensionFilters } from "@/lib/query/conditions";
import { DEFAULT_RANGE, type Filters } from "@/lib/view";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";
import { readLatency } from "@/server/latency/read-latency";
import { type PeriodView, scopeOf } from "@/server/summaries/scope";
import { readStatus } from "@/server/summaries/status";

export async function readShadowSummaries(copy: Copy, seen: PeriodView): Promise<ShadowSummaries> {
  const [agreement, latency] = await Promise.all([readAgreement(copy, seen), readLatency(copy, seen)]);
  return { agreement: agreement.summary, latency };
}

export function shadowSummaries(context: Context, filters: Filters): Promise<ShadowSummaries> {
  return cached(context, ["shadow", filters], (sources) =>
    readShadowSummaries(sources.copy, scopeOf(sources, filters).present),
  );
}

/** With no range given, a gate that asks for more days than the default range holds gets the widest one. */
export async function measureGateOne(
  context: Context,
  asked: Filters,
  limits: Limits,
  known?: ShadowSummaries,
): Promise<Measurement> {
  const { range, from, to } = asked;
  const widen = !(range || from || to) && limits.gate1Days > Number.parseInt(DEFAULT_RANGE, 10);
  const filters: Filters = { range: widen ? "90d" : range, from, to, ...dimensionFilters(asked) };
  const { scope } = scopeOf({ context, status: await readStatus(context) }, filters);
  const summaries = known && !widen ? known : await shadowSummaries(context, filters);
  return measureShadow(summaries, scope, limits, context.now());
}
