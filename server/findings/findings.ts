import { describeFinding } from "@/lib/findings/describe";
import type { Finding } from "@/lib/findings/finding";
import { surroundings } from "@/lib/findings/shifts";
import type { Filters } from "@/lib/view";
import { investigate } from "@/server/agreement/investigate";
import { type Context, clockOf } from "@/server/context";
import { cached, keptIfCostly } from "@/server/copy/cache";
import { searchLog } from "@/server/findings/search";
import { periodView, scopeOf } from "@/server/summaries/scope";

/** Every finding. The search costs more than a page's figures do, so pages show it when it arrives. */
export function allFindings(context: Context, asked: Filters): Promise<Finding[]> {
  return cached(context, ["findings", asked], async (sources) => {
    const { present: seen } = scopeOf(sources, asked);
    const { agreement, latency, findings: first } = await investigate(sources.context, asked);
    const around = periodView(surroundings(seen.period, clockOf(context)), asked, context.now());
    const found = await searchLog(sources.copy, { seen, around, agreement, p99: latency.p99 });
    return [
      ...first.filter(({ kind }) => kind === "gateFailure"),
      ...found.map((each) => describeFinding(each, asked, sources.status)),
      ...first.filter((finding) => "covered" in finding),
    ];
  });
}

/** For pages. What fails the gate is always current, while the rest can be a few minutes old on a large log. */
export async function recentFindings(context: Context, asked: Filters): Promise<Finding[]> {
  const [{ findings: first }, all] = await Promise.all([
    investigate(context, asked),
    keptIfCostly(context, ["findings", asked], () => allFindings(context, asked)),
  ]);
  const failsGate = ({ kind }: Finding): boolean => kind === "gateFailure";
  return [...first.filter(failsGate), ...all.filter((finding) => !failsGate(finding))];
}
