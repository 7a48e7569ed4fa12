import { plural } from "@/lib/format";
import { EXAMPLES_SHOWN, ok, type Result } from "@/lib/health/report";
import { messagesHref } from "@/lib/messages/selection";
import type { Status } from "@/lib/summaries/status";
import { formatAgo, formatDay } from "@/lib/time/format";
import { dayOf } from "@/lib/time/period";
import { HOUR_MS, MINUTE_MS } from "@/lib/time/units";

const TOLERATED_LAG_MS = 5 * MINUTE_MS;

const BEHIND = {
  level: "warning",
  count: 1,
  effect: "Every page, and the counts of gaps, excluded values and states here, may be out of date.",
  fix: "Run `shadowboard sync`. A running server does so by itself.",
} as const;

export function checkSummaries(
  status: Status,
  differingSlices: number[] | null,
  now: number,
): Result | undefined {
  const { failure, syncedAt, backfill, timeZone } = status;
  if (failure) return { ...BEHIND, level: "critical", summary: `The sync is failing: ${failure}` };
  if (backfill || !syncedAt) return { ...BEHIND, summary: "The log is not yet summarised in full." };

  const synced = Date.parse(syncedAt);
  const lag = `They were last brought up to date ${formatAgo(synced, now)}.`;
  // The hour under way differs whenever the game has just written.
  const settled = (differingSlices ?? []).filter((start) => start < synced - HOUR_MS);
  const days = [...new Set(settled.map((start) => dayOf(start, timeZone)))];
  if (days.length > 0) {
    return {
      ...BEHIND,
      summary: `The summaries differ from the log on ${plural(days.length, "day")}. ${lag}`,
      count: days.length,
      examples: days.slice(0, EXAMPLES_SHOWN).map((day) => ({
        label: formatDay(day),
        href: messagesHref({ from: day, to: day }, { show: "all" }),
      })),
    };
  }
  if (now - synced > TOLERATED_LAG_MS) return { ...BEHIND, summary: `The summaries may be behind. ${lag}` };
  return differingSlices ? ok("The summaries agree with the log.") : undefined;
}
