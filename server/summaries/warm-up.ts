import { STATE_METRICS } from "@/lib/game";
import { gridsOf } from "@/lib/summaries/parts/grids";
import { COLUMN_SHEETS, SHEET_NAMES, type SheetName } from "@/lib/summaries/sheets";
import { PART_NAMES } from "@/lib/summaries/slice";
import { resolvePeriod, type Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { readPlacings } from "@/server/agreement/coverage";
import { type Context, clockOf } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { isMerged, refreshBlocks } from "@/server/summaries/merged-slices";
import { keepOnly, readSlices } from "@/server/summaries/slice-cache";

/** The preset ranges need these only from blocks and hours. A view that needs them by day reads them from Postgres. */
const SELDOM_BY_DAY: SheetName[] = [
  "latencyByHour",
  "latestScores",
  ...COLUMN_SHEETS,
  ...STATE_METRICS.flatMap(gridsOf),
];
const USUAL = PART_NAMES.filter((name) => !SELDOM_BY_DAY.includes(name));

function letGo(context: Context): Promise<void> {
  const isMergedDay = (slice: Span): boolean => slice.end - slice.start > HOUR_MS && isMerged(context, slice);
  return keepOnly(context, (slice, name) => !(SELDOM_BY_DAY.includes(name) && isMergedDay(slice)));
}

/**
 * Brings what the usual views need into memory before anyone asks, and lets go of the rest.
 * `isSettled`: no slice is waiting to be built.
 */
export async function warmUp(context: Context, isSettled: boolean): Promise<void> {
  const clock = clockOf(context);
  // Blocks come first, so that what follows takes the memory that merging them has freed.
  if (isSettled) await refreshBlocks(context, () => letGo(context));
  await letGo(context);
  await readSlices(context, resolvePeriod({ range: "24h" }, clock), SHEET_NAMES);
  await readSlices(context, resolvePeriod({ range: "90d" }, clock), USUAL);
  await readStates(context);
  await readPlacings(context);
}
