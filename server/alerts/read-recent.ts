import { buildCube, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { Recent } from "@/lib/alerts/scorer-conditions";
import { summariseLatency } from "@/lib/latency/summary";
import type { Slice } from "@/lib/summaries/slice";
import { resolvePeriod } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { type Context, clockOf } from "@/server/context";
import { readSlices } from "@/server/summaries/slice-cache";

function figuresOf(label: string, slices: Slice<"moments" | "players" | "latency">[]): Recent {
  const sample = sampleIn(buildCube(slices, { metric: "composite" }), { metric: "composite" });
  const { p99, count } = summariseLatency(slices, undefined, {}, []).summary;
  const mae = estimateFigure(sample, "mae").value;
  return { label, mae, pairs: sample.total.pairs, players: sample.players, p99, timed: count };
}

/** The last whole hour and the one under way, then the last 24 hours. */
export async function readRecent(context: Context): Promise<[Recent, Recent]> {
  const day = resolvePeriod({ range: "24h" }, clockOf(context));
  const slices = await readSlices(context, day, ["moments", "players", "latency"]);
  const latest = slices.filter(({ start }) => start >= day.end - 2 * HOUR_MS);
  return [figuresOf("this hour and the last", latest), figuresOf("the last 24 hours", slices)];
}
