import { SESSION_GAP_MS } from "@/lib/game";
import { type Calendar, dayAt, HISTORY_DAYS, RETENTION_DAYS } from "@/lib/rollouts/calendar";
import type { Members } from "@/lib/rollouts/members";
import type { Steps } from "@/lib/steps";
import { eachRun, type Run, type Slice } from "@/lib/summaries/slice";

/** What each member did, in the members' positions. */
export type Activity = {
  /** The calendar's day of the assignment. */
  day: Int32Array;
  messages: Uint32Array;
  sessions: Uint32Array;
  /** Bit `k` is set for a message on the `k`th day after the assignment. */
  returns: Uint32Array;
  /** Messages from the start of the 14th day before the assignment until it. */
  earlierMessages: Uint32Array;
  /** The chapter of the last message before the assignment, or failing that of the first after it. */
  chapter: Uint8Array;
  /** For each arm, how many of its members played on each of the calendar's days. */
  activeByDay: Uint32Array[];
};

/** `slices` are in time order. Their rows never straddle an assignment, so a row's first message places it. */
export function* tallyActivity(
  slices: readonly Slice<"activity">[],
  { arm, start, end, keySlots }: Members,
  calendar: Calendar,
  armCount: number,
): Steps<Activity> {
  const size = arm.length;
  const day = new Int32Array(size);
  for (let player = 0; player < size; player++)
    if (arm[player]! >= 0) day[player] = dayAt(calendar, start[player]!);
  const [messages, sessions] = [new Uint32Array(size), new Uint32Array(size)];
  const [returns, earlierMessages] = [new Uint32Array(size), new Uint32Array(size)];
  const chapter = new Uint8Array(size);
  const activeByDay = Array.from({ length: armCount }, () => new Uint32Array(calendar.days.length));
  const lastPlayed = new Float64Array(size).fill(Number.NEGATIVE_INFINITY);

  const addRun = ({ slice, key, columns, from, to }: Run<"activity">): void => {
    if (slice.start > calendar.until) return;
    const today = dayAt(calendar, slice.start);
    const dayStart = calendar.days[today]!.start;
    const isCovered = slice.start >= Math.max(calendar.from, dayStart);
    for (let row = from; row < to; row++) {
      const player = key[row]!;
      if (player >= keySlots || arm[player]! < 0) continue;
      const first = slice.start + columns.first[row]!;
      const daysIn = today - day[player]!;

      if (first < start[player]!) {
        chapter[player] = columns.lastChapter[row]! || chapter[player]!;
        if (isCovered && daysIn >= -HISTORY_DAYS) earlierMessages[player]! += columns.messages[row]!;
      } else if (isCovered && first < end[player]!) {
        const continuesSession = first - lastPlayed[player]! <= SESSION_GAP_MS;
        messages[player]! += columns.messages[row]!;
        sessions[player]! += columns.sessions[row]! - Number(continuesSession);
        chapter[player] ||= columns.firstChapter[row]!;
        if (daysIn <= RETENTION_DAYS) returns[player]! |= 1 << daysIn;
        if (lastPlayed[player]! < dayStart) activeByDay[arm[player]!]![today]!++;
        lastPlayed[player] = slice.start + columns.last[row]!;
      }
    }
  };
  for (const slice of slices) yield eachRun([slice], "activity", {}, addRun);
  return { day, messages, sessions, returns, earlierMessages, chapter, activeByDay };
}
