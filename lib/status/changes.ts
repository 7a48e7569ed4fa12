import { formatCount, formatMs, formatPoints, plural } from "@/lib/format";
import type { ShadowSummaries } from "@/lib/gates/shadow-measurement";
import { asSentence } from "@/lib/phrases";
import type { Statement } from "@/lib/status/report";
import { formatShortDay, wallClock } from "@/lib/time/format";

const EVENTS_LISTED = 5;

export type DatedStatement = Statement & { at: number };

type WeeklyFigure = {
  subject: string;
  path: string;
  read: (summaries: ShadowSummaries) => number | null;
  format: (value: number) => string;
};

const FIGURES: WeeklyFigure[] = [
  {
    subject: "The average gap between the scorers",
    path: "/agreement",
    read: ({ agreement }): number | null => agreement.metrics.composite.mae,
    format: (gap): string => `${formatPoints(gap)} points`,
  },
  {
    subject: "The p99 latency",
    path: "/latency",
    read: ({ latency }): number | null => latency.p99,
    format: formatMs,
  },
  {
    subject: "The number of players who wrote",
    path: "/messages",
    read: ({ agreement }): number | null => agreement.players || null,
    format: formatCount,
  },
];

/** Both periods are given without a judgement, since one week's difference may be noise. */
export function figureChanges(week: ShadowSummaries, before: ShadowSummaries): Statement[] {
  return FIGURES.flatMap(({ subject, path, read, format }) => {
    const [now, then] = [read(week), read(before)];
    if (now === null) return [];
    const comparison =
      then === null
        ? ""
        : format(then) === format(now)
          ? ", as in the week before"
          : `, against ${format(then)} the week before`;
    return { text: `${subject} was ${format(now)}${comparison}.`, href: `${path}?range=7d&compare=previous` };
  });
}

export function recentEvents(events: DatedStatement[], since: number, timeZone: string): Statement[] {
  const recent = events.filter(({ at }) => at >= since).toSorted((a, b) => b.at - a.at);
  const listed = recent.slice(0, EVENTS_LISTED).map(({ at, text, href }) => ({
    text: `${formatShortDay(wallClock(at, timeZone).day)}: ${asSentence(text)}`,
    href,
  }));
  const more = recent.length - listed.length;
  return more > 0
    ? [...listed, { text: `Before these came ${plural(more, "more change")}.`, href: "/audit" }]
    : listed;
}
