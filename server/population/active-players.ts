import type { Copy } from "@/db/copy/copy";
import { surveyActivity } from "@/db/population/present";
import { type Census, readCensus, readSurprises, type Surprises } from "@/db/population/tallies";
import {
  type ActivePlayers,
  type ActiveWindow,
  DEFAULT_WINDOW,
  windowEndingAt,
} from "@/lib/population/active";
import { type View, WHOLE_LOG } from "@/lib/query/view";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";

/** With no window chosen it is 7 days, which end at the newest state if they would hold nobody. */
export async function activePlayers(
  copy: Copy,
  now: number,
  chosen?: ActiveWindow,
  view: View = WHOLE_LOG,
): Promise<ActivePlayers> {
  const rolling = { ...windowEndingAt(chosen ?? DEFAULT_WINDOW, now), view };
  if (chosen && chosen !== "latest") return rolling;
  const { anyone, newest } = await surveyActivity(copy, rolling.start, now);
  return newest === null || (anyone && !chosen) ? rolling : { ...windowEndingAt("latest", newest), view };
}

/** What alerts and gauges watch in the states. */
export function stateFigures(context: Context): Promise<Surprises & Census> {
  return cached(context, ["state figures"], async ({ copy }) => ({
    ...(await readSurprises(copy, await activePlayers(copy, context.now(), DEFAULT_WINDOW))),
    ...(await readCensus(copy)),
  }));
}
