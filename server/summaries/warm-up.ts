import { PART_NAMES, type PartName } from "@/lib/summaries/slice";
import { isWithin, resolvePeriod, type Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { readPlacings } from "@/server/agreement/coverage";
import { type Context, clockOf, shared } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { liveResults } from "@/server/rollouts/results";
import { refreshBlocks } from "@/server/summaries/merged-slices";
import { keepOnly, readSlices } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

/** These two are large, and hardly any view needs them day by day. */
const SELDOM_READ: PartName[] = ["latencyByHour", "latestScores"];

function isWorthKeeping(slice: Span, name: PartName, blocks: Span[]): boolean {
  if (name === "latencyByHour") return slice.end - slice.start <= HOUR_MS;
  return name !== "latestScores" || !blocks.some((block) => isWithin(slice, block));
}

/** Brings what the usual views need into memory before anyone asks. `isSettled`: no slice is waiting to be built. */
export async function warmUp(context: Context, isSettled: boolean): Promise<void> {
  const clock = clockOf(context);
  await readSlices(context, resolvePeriod({ range: "24h" }, clock), ["latencyByHour"]);
  await readSlices(
    context,
    resolvePeriod({ range: "90d" }, clock),
    PART_NAMES.filter((name) => !SELDOM_READ.includes(name)),
  );
  const blocks = isSettled ? await refreshBlocks(context) : [];
  await readStates(context);
  await readPlacings(context);
  await keepOnly(context, (slice, name) => isWorthKeeping(slice, name, blocks));
}

/** Measures the live rollouts once a sync has brought something new, so that their pages need not. */
export async function warmResults(context: Context): Promise<void> {
  const last = shared(context, "warmed results", () => ({ revision: "" }));
  const { revision } = await readStatus(context);
  if (revision === last.revision) return;
  await liveResults(context);
  last.revision = revision;
}
