import { min, sum } from "d3-array";
import { formatCount, plural } from "@/lib/format";
import { findGaps } from "@/lib/health/gaps";
import { EXAMPLES_SHOWN, ok, type Result } from "@/lib/health/report";
import { messagesHref } from "@/lib/messages/selection";
import { formatDateTime, formatDay, formatDuration } from "@/lib/time/format";
import { type Clock, dayOf, type Span } from "@/lib/time/period";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { MAX_RANGE_DAYS, viewHref } from "@/lib/view";

export function checkFreshness(
  newestAt: number | null,
  now: number,
  silenceMs: number,
  imported: boolean,
): Result {
  if (newestAt !== null && now - newestAt <= silenceMs) {
    return ok(`The newest message is ${formatDuration(Math.max(0, now - newestAt))} old.`);
  }
  return {
    level: imported && newestAt !== null ? "notice" : "warning",
    summary:
      newestAt === null
        ? "The log is empty."
        : `Nothing has been logged for ${formatDuration(now - newestAt)}.`,
    count: 1,
    effect: "The figures say nothing of the present, and a gate cannot gain days.",
    fix: imported
      ? "Import a newer export of the log."
      : "Check that the game runs the Bayesian scorer in shadow, and that its writes to the log succeed.",
  };
}

/** `future` rows are stamped ahead of the clock, and `ancient` ones too long before the newest for one range to hold both. */
export function checkStamps(future: number, ancient: { day: string; messages: number }[]): Result {
  const old = sum(ancient, ({ messages }) => messages);
  if (future + old === 0) return ok("No row is stamped in the future or the distant past.");
  const kinds = [
    future > 0 && `${plural(future, "row is", "rows are")} stamped in the future`,
    old > 0 &&
      `${plural(old, "row is", "rows are")} over ${formatCount(MAX_RANGE_DAYS)} days older than the newest`,
  ];
  return {
    level: "warning",
    summary: `${kinds.filter(Boolean).join(", and ")}.`,
    count: future + old,
    effect: "A row counts only once its time has come, and only in a range that holds it.",
    fix: "Check the clock and the time zone of whatever wrote these rows.",
    examples: [
      ...(future > 0 ? [{ label: "Rows in the future", href: messagesHref({}, { show: "future" }) }] : []),
      ...ancient.slice(0, EXAMPLES_SHOWN).map(({ day }) => ({
        label: formatDay(day),
        href: messagesHref({ from: day, to: day }, { show: "all" }),
      })),
    ],
  };
}

export function checkGaps(
  hours: { hourStart: number; messages: number }[],
  { now, timeZone }: Clock,
): Result {
  const recent = hours.filter(({ hourStart }) => hourStart > now - 366 * DAY_MS);
  const start = min(recent, ({ hourStart }) => hourStart) ?? 0;
  const hourly: number[] = [];
  for (const { hourStart, messages } of recent) {
    const hour = Math.floor((hourStart - start) / HOUR_MS);
    hourly[hour] = (hourly[hour] ?? 0) + messages;
  }
  const gaps = findGaps(
    Array.from(hourly, (messages = 0) => messages),
    start,
  );
  if (gaps.length === 0) return ok("No unusual silence.");

  const length = ({ start, end }: Span): number => end - start;
  const longest = gaps.toSorted((a, b) => length(b) - length(a)).slice(0, EXAMPLES_SHOWN);
  return {
    level: "warning",
    summary: `The log has ${plural(gaps.length, "gap")} where messages were to be expected.`,
    count: gaps.length,
    effect: "Charts show a gap there. Sessions, messages per day and retention read low in every arm.",
    fix: "Look for an outage or a failed write at these times, and choose a range that leaves them out.",
    examples: longest.map((gap) => ({
      label: `${plural(length(gap) / HOUR_MS, "hour")} from ${formatDateTime(gap.start, timeZone)}`,
      href: viewHref("/latency", { from: dayOf(gap.start - 1, timeZone), to: dayOf(gap.end, timeZone) }),
    })),
  };
}
