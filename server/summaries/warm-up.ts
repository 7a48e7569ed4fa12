import { PART_NAMES } from "@/lib/summaries/slice";
import { resolvePeriod } from "@/lib/time/period";
import { readPlacings } from "@/server/agreement/coverage";
import { type Context, clockOf } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { refreshBlocks } from "@/server/summaries/merged-slices";
import { dropReplacedSlices, readSlices } from "@/server/summaries/slice-cache";

/** Brings what the preset ranges need into memory before anyone asks. `isSettled`: no slice is waiting to be built. */
export async function warmUp(context: Context, isSettled: boolean): Promise<void> {
  const clock = clockOf(context);
  await dropReplacedSlices(context);
  await readSlices(context, resolvePeriod({ range: "24h" }, clock), PART_NAMES);
  await readSlices(
    context,
    resolvePeriod({ range: "90d" }, clock),
    PART_NAMES.filter((name) => name !== "latencyByHour"),
  );
  await readStates(context);
  await readPlacings(context);
  if (isSettled) await refreshBlocks(context);
}
