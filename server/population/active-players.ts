import { activePlayers } from "@/db/population/present";
import { type Census, countActive, readCensus } from "@/db/population/tallies";
import { DEFAULT_WINDOW } from "@/lib/population/active";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";

/** What alerts and gauges watch in the states. */
export function stateFigures(context: Context): Promise<Census & { players: number }> {
  return cached(context, ["state figures"], async ({ copy }) => ({
    players: await countActive(copy, await activePlayers(copy, context.now(), DEFAULT_WINDOW)),
    ...(await readCensus(copy)),
  }));
}
