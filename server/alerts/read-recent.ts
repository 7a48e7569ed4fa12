import type { Recent } from "@/lib/alerts/scorer-conditions";
import { type Period, resolvePeriod } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { readAgreement } from "@/server/agreement/read-agreement";
import { type Context, clockOf } from "@/server/context";
import { readLatency } from "@/server/latency/read-latency";

async function figuresOf(context: Context, label: string, period: Period): Promise<Recent> {
  const { summary: agreement } = await readAgreement(context, period, {});
  const { summary: latency } = await readLatency(context, period, {});
  return { label, composite: agreement.metrics.composite, latency };
}

/** The last whole hour and the one under way, then the last 24 hours. */
export async function readRecent(context: Context): Promise<[Recent, Recent]> {
  const day = resolvePeriod({ range: "24h" }, clockOf(context));
  return [
    await figuresOf(context, "this hour and the last", { ...day, start: day.end - 2 * HOUR_MS }),
    await figuresOf(context, "the last 24 hours", day),
  ];
}
