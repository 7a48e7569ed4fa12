import { posteriorCoverage } from "@/lib/findings/coverage";
import type { Coverage } from "@/lib/findings/finding";
import { emptyPlacingMemo, type Placings, placeScores } from "@/lib/findings/placings";
import { presentlyIn } from "@/lib/population/player-states";
import { MINUTE_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import { type Context, shared } from "@/server/context";
import { activePlayers } from "@/server/population/active-players";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

type Placed = { keys: Int32Array; placings: Placings };

async function placeActivePlayers(context: Context): Promise<Placed> {
  const slices = await readMerged(context, ALL_TIME, ["latestScores"]);
  const { states, keys } = await activePlayers(context);
  const slots = states.columns.present.length;
  const kept = shared(context, "placing memo", () => ({ slots, memo: emptyPlacingMemo(slots) }));
  if (kept.slots < slots) Object.assign(kept, { slots, memo: emptyPlacingMemo(slots) });
  return { keys, placings: placeScores(slices, states.columns, keys, kept.memo) };
}

/** Of the players active now. It stands until the summaries change, or for a minute, as players fall idle. */
export async function readPlacings(context: Context): Promise<Placed> {
  const version = `${(await readStatus(context)).revision} ${Math.floor(context.now() / MINUTE_MS)}`;
  const last = shared(context, "placings", (): { version?: string; placed?: Placed } => ({}));
  if (last.version === version && last.placed) return last.placed;
  const placed = await placeActivePlayers(context);
  Object.assign(last, { version, placed });
  return placed;
}

/** States hold only the present, so the range plays no part. */
export async function readCoverage(context: Context, filters: Filters): Promise<Coverage> {
  const [{ keys, placings }, states] = await Promise.all([readPlacings(context), readStates(context)]);
  return posteriorCoverage(placings, presentlyIn(states, keys, filters));
}
