import type { Metric } from "@/lib/game";
import type { DimensionFilters } from "@/lib/query/conditions";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";

export const RANGES = ["24h", "7d", "28d", "90d"] as const;
export type Range = (typeof RANGES)[number];
export const DEFAULT_RANGE: Range = "28d";
export const MAX_RANGE_DAYS = 3660;

/** The filters that every page, command and export shares. */
export type Filters = DimensionFilters & {
  range?: Range;
  /** Days in the reporting time zone, both included, or times, of which `to` is not. */
  from?: string;
  to?: string;
  metric?: Metric;
  compare?: "previous";
};

export const VIEW_PARAMETERS: (keyof Filters)[] = [
  "range",
  "from",
  "to",
  ...DIMENSION_NAMES,
  "exclusions",
  "metric",
  "compare",
];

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

/** Just this stretch of time, under the same filters. */
export function timesOf({ start, end }: { start: number; end: number }): {
  range: undefined;
  from?: string;
  to?: string;
} {
  const [from, to] = [start, end].map((at) => new Date(at).toISOString().replace(/(:00)?\.000Z/, "Z"));
  return { range: undefined, from, to };
}
