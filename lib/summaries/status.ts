import type { ExclusionRule } from "@/lib/exclusions/exclusion";
import type { ReleaseMark } from "@/lib/releases/release";

/** How current the summaries are. Times are ISO instants. */
export type Status = {
  /** Changes whenever a page could show something new, or else `backfill` does. */
  revision: string;
  /** When the summaries last caught up with the game's tables. */
  syncedAt: string | null;
  oldestAt: string | null;
  newestAt: string | null;
  /** Set while stretches of the log are still missing from the figures. `total` is 0 until the log is surveyed. */
  backfill: { done: number; total: number } | null;
  /** Why the last sync failed, if it did. */
  failure: string | null;
  simulated: boolean;
  timeZone: string;
  /** Every cohort that has a message, for the filter. */
  cohorts: string[];
  /** The names of the saved segments. */
  segments: string[];
  /** The oldest first. */
  releases: ReleaseMark[];
  exclusions: ExclusionRule[];
};
