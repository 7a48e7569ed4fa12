import { localTime, nextBoundary, type Span, splitSpan } from "@/lib/time/period";

/** A row can commit this long after its timestamp and still be ordinary traffic. */
const LATE_COMMIT_MS = 5 * 60_000;

/** Whole hours of one day. An open stretch was still gaining messages when the record was signed. */
export type Stretch = Span & { day: string; wholeDay: boolean; open: boolean };

/** Cuts what a gate was measured on into days, and the day of signing into its settled and its open hours. */
export function stretchesOf(covered: Span, syncedAt: number, now: number, timeZone: string): Stretch[] {
  const hourOf = (at: number): number => localTime(at, timeZone).startOf("hour").toMillis();
  const start = hourOf(covered.start);
  const lastHour = localTime(Math.min(covered.end - 1, now), timeZone).startOf("hour");
  const end = nextBoundary(lastHour, "hour").toMillis();
  const settled = Math.min(end, Math.max(start, hourOf(syncedAt - LATE_COMMIT_MS)));

  const cut = (span: Span, open: boolean): Stretch[] =>
    splitSpan(span, "day", timeZone).map(({ start, end, label }) => {
      const day = daySpanOf(start, timeZone);
      return { start, end, day: label, wholeDay: start === day.start && end === day.end, open };
    });
  return [...cut({ start, end: settled }, false), ...cut({ start: settled, end }, true)];
}

export function daySpanOf(at: number, timeZone: string): Span {
  const first = localTime(at, timeZone).startOf("day");
  return { start: first.toMillis(), end: nextBoundary(first, "day").toMillis() };
}
