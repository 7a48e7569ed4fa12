import { SELDOM_BY_DAY, SHEET_NAMES } from "@/lib/summaries/sheets";
import { PART_NAMES } from "@/lib/summaries/slice";
import { resolvePeriod } from "@/lib/time/period";
import { readPlacings } from "@/server/agreement/coverage";
import { type Context, clockOf } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { dropUnneeded, refreshBlocks } from "@/server/summaries/merged-slices";
import { readSlices } from "@/server/summaries/slice-cache";

const USUAL = PART_NAMES.filter((name) => !SELDOM_BY_DAY.includes(name));

/**
 * Brings what the usual views need into memory before anyone asks, and lets go of the rest.
 * `isSettled`: no slice is waiting to be built.
 */
export async function warmUp(context: Context, isSettled: boolean): Promise<void> {
  const clock = clockOf(context);
  // Blocks come first, so that what follows takes the memory that merging them has freed.
  if (isSettled) await refreshBlocks(context);
  await dropUnneeded(context);
  await readSlices(context, resolvePeriod({ range: "24h" }, clock), SHEET_NAMES);
  await readSlices(context, resolvePeriod({ range: "90d" }, clock), USUAL);
  await readStates(context);
  await readPlacings(context);
}
