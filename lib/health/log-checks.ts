import { plural } from "@/lib/format";
import { findGaps } from "@/lib/health/gaps";
import { EXAMPLES_SHOWN, ok, type Result } from "@/lib/health/report";
import { eachRun, type Slice } from "@/lib/summaries/slice";
import { formatDateTime, formatDuration } from "@/lib/time/format";
import { type Clock, dayOf, type Span } from "@/lib/time/period";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { viewHref } from "@/lib/view";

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

export function checkGaps(slices: Slice<"hours">[], { now, timeZone }: Clock): Result {
  const recent = slices.filter((slice) => slice.start <= now && slice.end > now - 366 * DAY_MS);
  const start = Math.floor((recent[0]?.oldestAt ?? 0) / HOUR_MS) * HOUR_MS;
  const hourly: number[] = [];
  eachRun(recent, "hours", { metric: "composite" }, ({ slice, key, columns, from, to }) => {
    for (let row = from; row < to; row++) {
      const hour = Math.max(0, Math.floor((slice.start + key[row]! * MINUTE_MS - start) / HOUR_MS));
      hourly[hour] = (hourly[hour] ?? 0) + columns.messages[row]!;
    }
  });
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
