import { z } from "zod";
import { type Clock, localTime } from "@/lib/time/period";

export const POST_DAYS = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
] as const;
export type PostDay = (typeof POST_DAYS)[number];

const POST_HOUR = 9;

export type WeeklyPost = { day: PostDay; dueAt: Date; postedAt: Date | null; failure: string | null };

const day = z.enum(POST_DAYS, "choose a day").nullable();

/** Null is off. `basedOn` is the day that the form showed. */
export const weeklyPostInput = z.object({ day, basedOn: day });
export type WeeklyPostInput = z.output<typeof weeklyPostInput>;

export function nextPostAt(postDay: PostDay, { now, timeZone }: Clock): Date {
  const thisWeek = localTime(now, timeZone)
    .startOf("week")
    .plus({ days: POST_DAYS.indexOf(postDay) })
    .set({ hour: POST_HOUR });
  return (thisWeek.toMillis() > now ? thisWeek : thisWeek.plus({ weeks: 1 })).toJSDate();
}
