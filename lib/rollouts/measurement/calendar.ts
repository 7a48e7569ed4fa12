import { bisector } from "d3-array";
import { LOG_RETENTION_MS } from "@/lib/retention";
import { HISTORY_DAYS } from "@/lib/rollouts/outcomes";
import type { Status } from "@/lib/summaries/status";
import { type Bucket, type Clock, isOld, localTime, splitSpan } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { DAY_MS } from "@/lib/time/units";

export const RETENTION_DAYS = 28;

/** The game prunes at 90 days, in the middle of a day. A log this long has lost part of its first day. */
const PRUNED_AFTER_MS = LOG_RETENTION_MS - DAY_MS;

/** The days that a rollout's outcomes can touch, and the stretch `from` to `until` for which the log speaks. */
export type Calendar = {
  days: Bucket[];
  from: number;
  until: number;
  endsAtNewestData: boolean;
  /** Before this, the log has been pruned, and the rollout's kept activity speaks for it. */
  keptUntil: number | null;
};

/** The first and last message that a rollout has kept, and where the log began when it started to. */
export type Kept = { first: number; last: number; coveredFrom?: number };

/** The results as they stood at `until`, over the first to the last of these days since each member's assignment. */
export type Look = { until: number; daysIn: [first: number, last: number] };

export function wholeLook({ until }: Calendar): Look {
  return { until, daysIn: [0, 100_000] };
}

type Coverage = Omit<Calendar, "days" | "keptUntil">;

export type LogStatus = Pick<Status, "oldestAt" | "newestAt" | "syncedAt">;

export function logCoverage({ oldestAt, newestAt, syncedAt }: LogStatus, clock: Clock): Coverage {
  const dayStart = (at: number): number => spanAround(at, "day", clock.timeZone).start;
  const dayEnd = (at: number): number => spanAround(at, "day", clock.timeZone).end;
  const synced = Math.min(clock.now, syncedAt === null ? clock.now : Date.parse(syncedAt));
  if (oldestAt === null || newestAt === null)
    return { from: dayStart(synced), until: synced, endsAtNewestData: false };

  const [oldest, newest] = [Date.parse(oldestAt), Date.parse(newestAt)];
  // Days after the log fell silent would count as days without play, and hide any difference.
  const endsAtNewestData = isOld(newest, clock);
  return {
    from: newest - oldest > PRUNED_AFTER_MS ? dayEnd(oldest) : dayStart(oldest),
    until: endsAtNewestData ? Math.min(synced, dayEnd(newest)) : synced,
    endsAtNewestData,
  };
}

/** Pruning cuts into a day, so the log's first day comes from what was kept too, if that has it. */
function keptCoverage(status: LogStatus, kept: Kept | null, clock: Clock): Omit<Calendar, "days"> {
  if (!kept) return { ...logCoverage(status, clock), keptUntil: null };
  const lastKept = new Date(kept.last).toISOString();
  const log = logCoverage(
    { ...status, oldestAt: status.oldestAt ?? lastKept, newestAt: status.newestAt ?? lastKept },
    clock,
  );
  const oldest = status.oldestAt === null ? Math.floor(kept.last) : Date.parse(status.oldestAt);
  if (status.oldestAt !== null && kept.first >= Math.max(oldest, log.from))
    return { ...log, keptUntil: null };
  const cut = spanAround(oldest, "day", clock.timeZone);
  // The first day that was kept had itself been cut into, if it ends where the coverage began.
  const [firstDay, { coveredFrom = log.from }] = [spanAround(kept.first, "day", clock.timeZone), kept];
  const from = firstDay.end >= coveredFrom ? coveredFrom : firstDay.start;
  return { ...log, from, keptUntil: kept.last >= cut.start ? cut.end : cut.start };
}

export function calendarFor(
  firstStart: number,
  endedAt: number | null,
  status: LogStatus,
  clock: Clock,
  kept: Kept | null = null,
): Calendar {
  const log = keptCoverage(status, kept, clock);
  const last = endedAt ?? clock.now;
  const until = Math.min(log.until, last);
  const earliestUseful = Math.max(firstStart, log.from - RETENTION_DAYS * DAY_MS);
  const first = localTime(Math.min(earliestUseful, last), clock.timeZone).minus({ days: HISTORY_DAYS });
  const span = {
    start: spanAround(first.toMillis(), "day", clock.timeZone).start,
    end: spanAround(last, "day", clock.timeZone).end,
  };
  const days = splitSpan(span, "day", clock.timeZone).map(({ start, end, label }) => ({
    start,
    end,
    bucket: label,
    partial: end > last,
  }));
  return { ...log, days, until, endsAtNewestData: log.endsAtNewestData && until < last };
}

/** The position of a moment's day. One outside the calendar gets its first day, or the one after its last. */
export function dayAt({ days }: Calendar, at: number): number {
  return bisector((day: Bucket) => day.end).right(days, at);
}

/** When a replay of the last four weeks begins, keeping the log's first third as its past, and its days. */
export function replayCalendar(status: LogStatus, clock: Clock): { since: number; calendar: Calendar } {
  const { from, until } = logCoverage(status, clock);
  const length = Math.min(RETENTION_DAYS * DAY_MS, (2 / 3) * (until - from));
  const since = spanAround(until - length, "day", clock.timeZone).start;
  return { since, calendar: calendarFor(since, null, status, clock) };
}
