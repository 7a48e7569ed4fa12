import type { Chapter, Metric } from "@/lib/game";

export const RANGES = ["24h", "7d", "28d", "90d"] as const;
export type Range = (typeof RANGES)[number];
export const DEFAULT_RANGE: Range = "28d";
export const MAX_RANGE_DAYS = 3660;

/** The filters that every page, command and export shares. */
export type Filters = {
  range?: Range;
  /** Days in the reporting time zone, both included. */
  from?: string;
  to?: string;
  chapter?: Chapter;
  cohort?: string;
  metric?: Metric;
  compare?: "previous";
};

type Parameters = Record<string, string | number | boolean | null | undefined>;

/** The address of a view. Later parameters replace earlier ones; absent ones are dropped. */
export function viewHref(path: string, ...layers: Parameters[]): string {
  const merged: Parameters = Object.assign({}, ...layers);
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(merged)) {
    if (value !== undefined && value !== null) query.set(name, String(value));
  }
  return query.size === 0 ? path : `${path}?${query}`;
}
