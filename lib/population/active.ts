import type { StateColumns } from "@/lib/population/columns";
import { keysWhere, keysWithState } from "@/lib/population/player-states";
import { eachRun, playerSlotsOf, type Slice } from "@/lib/summaries/slice";
import { HOUR_MS } from "@/lib/time/units";
import { RANGES } from "@/lib/view";

/** "latest" is the 7 days that end at the newest state. */
export const ACTIVE_WINDOWS = [...RANGES, "latest"] as const;
export type ActiveWindow = (typeof ACTIVE_WINDOWS)[number];
export const DEFAULT_WINDOW = "7d" satisfies ActiveWindow;

const WINDOW_HOURS: Record<ActiveWindow, number> = {
  "24h": 24,
  "7d": 168,
  "28d": 672,
  "90d": 2160,
  latest: 168,
};

const WINDOW_NAMES: Record<ActiveWindow, string> = {
  "24h": "the last 24 hours",
  "7d": "the last 7 days",
  "28d": "the last 28 days",
  "90d": "the last 90 days",
  latest: "the newest 7 days of data",
};

export function activeLabel(window: ActiveWindow): string {
  return `Active in ${WINDOW_NAMES[window]}`;
}

/** Archiving stamps a state as updated, so archived ones say nothing about when the game was last played. */
function newestUpdate({ present, archived, updatedAt }: StateColumns, now: number): number {
  let newest = 0;
  for (let key = 0; key < present.length; key++) {
    if (present[key] && !archived[key] && updatedAt[key]! <= now) newest = Math.max(newest, updatedAt[key]!);
  }
  return newest || now;
}

export function windowSpan(
  window: ActiveWindow,
  columns: StateColumns,
  now: number,
): { start: number; end: number } {
  const end = window === "latest" ? newestUpdate(columns, now) : now;
  return { start: end - WINDOW_HOURS[window] * HOUR_MS, end };
}

/** By player key, the time of the last message in these slices, or else the `earlier` one, or 0. */
export function lastMessageTimes(
  slices: readonly Slice<"activity">[],
  earlier: ArrayLike<number> = [],
): Float64Array {
  const times = new Float64Array(Math.max(earlier.length, playerSlotsOf(slices)));
  times.set(earlier);
  eachRun(slices, "activity", {}, ({ key, columns: { last }, from, to, slice: { start } }) => {
    for (let row = from; row < to; row++) times[key[row]!] = Math.max(times[key[row]!]!, start + last[row]!);
  });
  return times;
}

/** Updated since then and not archived, or archived but back in the log. */
export function activeSince(
  start: number,
  columns: StateColumns,
  lastMessageAt: ArrayLike<number>,
): Int32Array {
  const { archived, updatedAt } = columns;
  return keysWhere(
    keysWithState(columns),
    (key) => (archived[key] ? (lastMessageAt[key] ?? 0) : updatedAt[key]!) >= start,
  );
}
