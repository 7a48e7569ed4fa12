import { DateTime } from "luxon";
import type { Readings } from "@/lib/transfer/conventions";

/** Luxon's `yy` takes two digits or four. */
const CLEAR_FORMATS = [
  "yyyy-M-d",
  "yyyy/M/d",
  "yyyy.M.d",
  "yyyyMMdd",
  "d.M.yy",
  "d MMM yy",
  "d MMMM yy",
  "d-MMM-yy",
  "d/MMM/yy",
  "MMM d yy",
  "MMMM d yy",
];
const DAY_FIRST = ["d/M/yy", "d-M-yy"];
const MONTH_FIRST = ["M/d/yy", "M-d-yy"];

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/i;
const ORNAMENTS = /,|(?<=\d)(st|nd|rd|th)\b|(?<=[a-z])\.|(?<=sep)t\b/gi;

function firstFit(text: string, formats: string[]): string | undefined {
  for (const format of formats) {
    const day = DateTime.fromFormat(text, format, { zone: "utc", locale: "en-US" });
    if (day.isValid && day.year >= 1000) return day.toISODate();
  }
  return undefined;
}

/** A calendar day in one of its usual spellings, as 2026-03-08. */
export function readDay(written: string): string | Readings | undefined {
  const text = written.replace(WEEKDAY, "").replace(ORNAMENTS, "");
  const clear = firstFit(text, CLEAR_FORMATS);
  if (clear) return clear;
  const [dmy, mdy] = [firstFit(text, DAY_FIRST), firstFit(text, MONTH_FIRST)];
  if (dmy === mdy) return dmy;
  return { convention: "dateOrder", values: { ...(dmy && { dmy }), ...(mdy && { mdy }) } };
}
