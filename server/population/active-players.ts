import {
  type ActiveWindow,
  activeSince,
  DEFAULT_WINDOW,
  lastMessageTimes,
  windowSpan,
} from "@/lib/population/active";
import { type PlayerStates, presentlyIn } from "@/lib/population/player-states";
import type { Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { readSlices } from "@/server/summaries/slice-cache";

export type ActiveFilters = Filters & { active?: ActiveWindow };

export type ActivePlayers = Span & { window: ActiveWindow; states: PlayerStates; keys: Int32Array };

/** More than any slice, so that the one in which a window starts is read too. */
const SLICE_REACH_MS = 2 * DAY_MS;

async function activeIn(
  context: Context,
  states: PlayerStates,
  window: ActiveWindow,
): Promise<ActivePlayers> {
  const span = windowSpan(window, states.columns, context.now());
  const reach = { start: span.start - SLICE_REACH_MS, end: Number.POSITIVE_INFINITY };
  const slices = states.columns.archived.includes(1) ? await readSlices(context, reach, ["activity"]) : [];
  return { ...span, window, states, keys: activeSince(span.start, states.columns, lastMessageTimes(slices)) };
}

/**
 * The active players who are in the filters' chapter and cohort at present. The window is `active`, or else
 * `range`, or else 7 days, which end at the newest state if they would hold nobody.
 */
export async function activePlayers(context: Context, filters: ActiveFilters = {}): Promise<ActivePlayers> {
  const states = await readStates(context);
  const chosen = filters.active ?? filters.range;
  let active = await activeIn(context, states, chosen ?? DEFAULT_WINDOW);
  if (!chosen && active.keys.length === 0) {
    const latest = await activeIn(context, states, "latest");
    if (latest.keys.length > 0) active = latest;
  }
  return { ...active, keys: presentlyIn(states, active.keys, filters) };
}
