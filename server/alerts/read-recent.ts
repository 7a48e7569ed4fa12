import { readCube } from "@/db/agreement/read-cube";
import type { Copy } from "@/db/copy/copy";
import { readPercentiles } from "@/db/latency/percentiles";
import { sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { Recent } from "@/lib/alerts/scorer-conditions";
import { NO_LATENCIES } from "@/lib/latency/report";
import { type View, viewOf } from "@/lib/query/view";
import { resolvePeriod } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { type Context, clockOf } from "@/server/context";
import { currentCopy } from "@/server/copy/current";

async function figuresOf(copy: Copy, label: string, view: View): Promise<Recent> {
  const cube = await readCube(copy, view, { metrics: ["composite"], cohorts: [] });
  const sample = sampleIn(cube, { metric: "composite" });
  const latency = (await readPercentiles(copy, view, "day")).get(null) ?? NO_LATENCIES;
  return { label, pairs: sample.total.pairs, mae: estimateFigure(sample, "mae"), latency };
}

/** The last whole hour and the one under way, then the last 24 hours. */
export async function readRecent(context: Context): Promise<[Recent, Recent]> {
  const [copy, clock] = [await currentCopy(context), clockOf(context)];
  const day = resolvePeriod({ range: "24h" }, clock);
  return [
    await figuresOf(
      copy,
      "this hour and the last",
      viewOf({ ...day, start: day.end - 2 * HOUR_MS }, {}, clock.now),
    ),
    await figuresOf(copy, "the last 24 hours", viewOf(day, {}, clock.now)),
  ];
}
