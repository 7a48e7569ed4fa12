import type { Condition } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import type { Span } from "@/lib/time/period";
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

/** The players who were active in a window, and are in a view at present. */
export type ActivePlayers = Span & { window: ActiveWindow; view: View };

export function windowEndingAt(window: ActiveWindow, end: number): Omit<ActivePlayers, "view"> {
  return { window, start: end - WINDOW_HOURS[window] * HOUR_MS, end };
}

/** Said of the present, a chapter and a cohort are the player's own. The other conditions stay on their messages. */
export function splitAtPresent(view: View): { present: Condition[]; ofMessages: View } {
  const isPresent = ({ dimension }: Condition): boolean =>
    dimension === "chapter" || dimension === "cohort" || DIMENSIONS[dimension].of === "player";
  return {
    present: view.conditions.filter(isPresent),
    ofMessages: { ...view, conditions: view.conditions.filter((condition) => !isPresent(condition)) },
  };
}
