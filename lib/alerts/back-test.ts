import type { Assessment } from "@/lib/alerts/alert";
import type { RuleQuery } from "@/lib/alerts/rule";
import { type FormatName, plural } from "@/lib/format";
import type { Interval } from "@/lib/stats/estimate";
import type { Status } from "@/lib/summaries/status";
import type { Span } from "@/lib/time/period";

export const BACK_TEST_DAYS = 90;

/** A rule as it stood at the `end` of a window. */
export type PastCheck = Span &
  Pick<Assessment, "state" | "detail"> & { value: number | null; interval: Interval | null };

/** `recoveredAt` is null for one that lasts to the last check. */
export type Episode = { fired: PastCheck; recoveredAt: number | null };

export type BackTest = {
  answer: string;
  query: RuleQuery;
  title: string;
  format: FormatName;
  scored: boolean;
  every: "hour" | "day";
  /** Null for a measure of the present state, of which the game keeps no history. */
  checks: PastCheck[] | null;
  episodes: Episode[];
  /** Null until it has a limit. */
  now: Assessment | null;
  status: Status;
};

export function episodesOf(checks: PastCheck[]): Episode[] {
  const episodes: Episode[] = [];
  for (const check of checks) {
    const open = episodes.find(({ recoveredAt }) => recoveredAt === null);
    if (open && check.state === "clear") open.recoveredAt = check.end;
    if (!open && check.state === "firing") episodes.push({ fired: check, recoveredAt: null });
  }
  return episodes;
}

export function backTestAnswer({
  checks,
  episodes,
  now,
  every,
}: Pick<BackTest, "checks" | "episodes" | "now" | "every">): string {
  if (!now) return "Give a limit, to see when this rule would have fired.";
  const present = now.state === "firing" ? " It would fire now." : "";
  if (!checks)
    return `The game keeps no history of states, so this rule cannot be tried on the past.${present}`;
  const judged = checks.filter(({ state }) => state !== "unknown").length;
  if (judged === 0) return `No past window holds enough data to judge this rule.${present}`;
  const times =
    episodes.length === 0
      ? "never have fired"
      : `have fired ${episodes.length === 1 ? "once" : plural(episodes.length, "time")}`;
  return `This rule would ${times} in the ${plural(judged, every)} with enough data.${present}`;
}
