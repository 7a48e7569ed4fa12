import { posteriorCoverage } from "@/lib/findings/coverage";
import type { Coverage } from "@/lib/findings/finding";
import { emptyPlacings, type Placings, placeScores } from "@/lib/findings/placings";
import { presentlyIn } from "@/lib/population/player-states";
import { MINUTE_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import { type Context, shared } from "@/server/context";
import { inSteps } from "@/server/in-steps";
import { inTurn } from "@/server/in-turn";
import { activePlayers } from "@/server/population/active-players";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

type Placed = { keys: Int32Array; placings: Placings };

async function placeActivePlayers(context: Context, earlier: Placings | undefined): Promise<Placed> {
  const slices = await readMerged(context, ALL_TIME, ["latestScores"]);
  const { states, keys } = await activePlayers(context);
  const { columns } = states;
  const slots = columns.present.length;
  const placings = earlier?.trust.level.length === slots ? earlier : emptyPlacings(slots);
  await inSteps(placeScores(placings, slices, columns, keys));
  return { keys, placings };
}

/**
 * Of the players active now. It stands until the summaries change, or for a minute, as players fall idle.
 * The placings change in place: don't write to them or keep them.
 */
export async function readPlacings(context: Context): Promise<Placed> {
  const version = `${(await readStatus(context)).revision} ${Math.floor(context.now() / MINUTE_MS)}`;
  const last = shared(context, "placings", (): { version?: string; placed?: Placed } => ({}));
  return inTurn(context, "place scores", async () => {
    if (last.version !== version || !last.placed) {
      last.placed = await placeActivePlayers(context, last.placed?.placings);
      last.version = version;
    }
    return last.placed;
  });
}

/** States hold only the present, so the range plays no part. */
export async function readCoverage(context: Context, filters: Filters): Promise<Coverage> {
  const [{ keys, placings }, states] = await Promise.all([readPlacings(context), readStates(context)]);
  return posteriorCoverage(placings, presentlyIn(states, keys, filters));
}
