import type { LogId } from "@/lib/summaries/log-row";

/** The checks whose rows only a scan of the game's tables can list. */
export const SCANNED_LISTS = {
  repeats: "Messages logged more than once",
  composites: "Wrong composites",
  coverage: "Players with messages missing from the log",
};
export type ScannedList = keyof typeof SCANNED_LISTS;

export const MOST_AFFECTED = 100_000;

/** A row of the log, or a player with the count of their `missing` messages. */
export type Affected = { userId: string; id?: LogId; missing?: number };

export function affectedHref(check: ScannedList): string {
  return `/health/${check}`;
}
