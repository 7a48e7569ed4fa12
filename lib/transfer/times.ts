import { LRUCache } from "lru-cache";
import { DateTime } from "luxon";
import { DAY_MS } from "@/lib/time/units";
import { BadCell, type Choose, type Readings } from "@/lib/transfer/conventions";
import { readDay } from "@/lib/transfer/days";

const CLOCK = String.raw`([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)? ?([ap]m)?`;
const ZONE = String.raw`(z|utc|gmt)? ?([+-](?:0?\d|1[0-5])(?::?[0-5]\d)?)?`;
const DAY_AND_TIME = new RegExp(String.raw`^(.+?)(?:t|,? (?:at )?)${CLOCK} ?${ZONE}(?: \(.+\))?$`, "i");

const EPOCH_SECONDS = /^\d{10}(\.\d+)?$/;
const EPOCH_MILLISECONDS = /^\d{13}$/;
/** A spreadsheet's count of days, for the years 1982 to 2091. */
const SERIAL_DAYS = /^[3-6]\d{4}([.,]\d+)?$/;
const SERIAL_DAY_OF_EPOCH = 25_569;
/** What Excel saves of a time with fractions of a second. */
const MINUTES_ONLY = /^\d\d:\d\d[.,]\d$/;

/** Spells out a time that is given as a count. */
function spelled(text: string): string {
  if (EPOCH_SECONDS.test(text)) return new Date(Number(text) * 1000).toISOString();
  if (EPOCH_MILLISECONDS.test(text)) return new Date(Number(text)).toISOString();
  if (!SERIAL_DAYS.test(text)) return text.replace(/\s+/g, " ");
  const days = Number(text.replace(",", ".")) - SERIAL_DAY_OF_EPOCH;
  return new Date(Math.round(days * DAY_MS)).toISOString().replace("Z", "");
}

function offsetsAt(minute: string, timeZone: string): string | Readings {
  const time = DateTime.fromSQL(minute, { zone: timeZone });
  if (time.toFormat("yyyy-MM-dd HH:mm") !== minute) {
    throw new BadCell(
      `never happened in ${timeZone}, whose clocks skipped it. Give the file's zone: --time-zone`,
    );
  }
  const [first = "", second] = time
    .getPossibleOffsets()
    .sort((a, b) => a.toMillis() - b.toMillis())
    .map((candidate) => candidate.toFormat("ZZ"));
  return second ? { convention: "repeatedHour", values: { first, second } } : first;
}

function dayOrRefusal(text: string): string | Readings {
  const day = readDay(text);
  if (day) return day;
  throw new BadCell(
    MINUTES_ONLY.test(text)
      ? "has lost its day and hour. In the spreadsheet, format the column as yyyy-mm-dd hh:mm:ss.000 and save again"
      : "is not a time such as 2026-03-08 14:30:00+00",
  );
}

type TimeReader = (text: string) => { time: string; zoneless: boolean };

/** Gives times with an offset, and keeps their microseconds. Luxon is asked once for each day and quarter hour. */
export function timeReader(timeZone: string, choose: Choose): TimeReader {
  const days = new LRUCache({ max: 5_000, memoMethod: dayOrRefusal });
  const offsets = new LRUCache({
    max: 50_000,
    memoMethod: (quarter: string): string | Readings => offsetsAt(quarter, timeZone),
  });

  return (written): ReturnType<TimeReader> => {
    const text = spelled(written);
    const [, date = text, hours = "0", minute = "00", second = "00", fraction = "0", half, utc, offset] =
      DAY_AND_TIME.exec(text) ?? [];
    if (half && Number(hours) > 12) throw new BadCell(`has an hour above 12 before ${half}`);
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
    const dayAndHour = `${choose(days.memo(date))} ${String(hour).padStart(2, "0")}`;

    const stated = offset ?? (utc && "+00");
    const quarter = String(Number(minute) - (Number(minute) % 15)).padStart(2, "0");
    const zone = stated ?? choose(offsets.memo(`${dayAndHour}:${quarter}`));
    return { time: `${dayAndHour}:${minute}:${second}.${fraction}${zone}`, zoneless: !stated };
  };
}
