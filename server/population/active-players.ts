import { activePlayers } from "@/db/population/present";
import { type Census, readCensus, readSurprises, type Surprises } from "@/db/population/tallies";
import { DEFAULT_WINDOW } from "@/lib/population/active";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";

/** What alerts and gauges watch in the states. */
export function stateFigures(context: Context): Promise<Surprises & Census> {
  return cached(context, ["state figures"], async ({ copy }) => ({
    ...(await readSurprises(copy, await activePlayers(copy, context.now(), DEFAULT_WINDOW))),
    ...(await readCensus(copy)),
  }));
}
