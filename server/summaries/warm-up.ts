import { STATE_METRICS } from "@/lib/game";
import { gridsOf } from "@/lib/summaries/parts/grids";
import { PART_NAMES, type PartName } from "@/lib/summaries/slice";
import { isWithin, resolvePeriod, type Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { readPlacings } from "@/server/agreement/coverage";
import { type Context, clockOf } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { refreshBlocks } from "@/server/summaries/merged-slices";
import { keepOnly, readSlices } from "@/server/summaries/slice-cache";

/** The preset ranges take these from the blocks. The few views that need them by day read them from Postgres. */
const READ_FROM_BLOCKS: PartName[] = ["latestScores", ...STATE_METRICS.flatMap(gridsOf)];
const READ_BY_DAY = PART_NAMES.filter((name) => name !== "latencyByHour" && !READ_FROM_BLOCKS.includes(name));

function isWorthKeeping(slice: Span, name: PartName, blocks: Span[]): boolean {
  if (name === "latencyByHour") return slice.end - slice.start <= HOUR_MS;
  return !READ_FROM_BLOCKS.includes(name) || !blocks.some((block) => isWithin(slice, block));
}

/**
 * Brings what the usual views need into memory before anyone asks, and lets go of the rest.
 * `isSettled`: no slice is waiting to be built.
 */
export async function warmUp(context: Context, isSettled: boolean): Promise<void> {
  const clock = clockOf(context);
  // Blocks come first, so that what follows takes the memory that merging them has freed.
  const blocks = isSettled ? await refreshBlocks(context) : [];
  await keepOnly(context, (slice, name) => isWorthKeeping(slice, name, blocks));
  await readSlices(context, resolvePeriod({ range: "24h" }, clock), ["latencyByHour"]);
  await readSlices(context, resolvePeriod({ range: "90d" }, clock), READ_BY_DAY);
  await readStates(context);
  await readPlacings(context);
}
