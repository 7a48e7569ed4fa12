import { least } from "d3-array";
import { formatCount, formatPoints, formatShare, plural } from "@/lib/format";
import type { ChapterStays, Compared, JourneySplit, JourneysReport } from "@/lib/journeys/report";
import { KEY_DAY } from "@/lib/journeys/retention";
import { lowerFirst } from "@/lib/phrases";
import { DIMENSIONS } from "@/lib/query/dimensions";

type Figures = Pick<JourneysReport, "chapters" | "reaching" | "retention">;

const ALPHA = 0.05;

export function splitLabel(by: JourneySplit): string {
  return by === "arm" ? "Arm" : by === "joined" ? "Joining week" : DIMENSIONS[by].label;
}

export function groupLabel(by: JourneySplit, group: string): string {
  return by === "arm" ? group : DIMENSIONS[by].show(group);
}

/** Such as "40 minutes", "5.5 hours" or "3.2 days". */
export function formatDays(days: number): string {
  if (days >= 1) return `${formatPoints(days)} days`;
  return days * 24 >= 1 ? `${formatPoints(days * 24)} hours` : plural(Math.round(days * 1440), "minute");
}

function comparisons({ chapters, reaching, retention }: Figures): Compared<string>[][] {
  return [...chapters, ...reaching, retention].map(({ groups }) => groups.filter(({ p }) => p !== null));
}

/** Bonferroni's correction over the whole page. Two groups that are each other's rest make one comparison. */
export function settleVerdicts(figures: Figures): void {
  const sets = comparisons(figures);
  const distinct = (set: Compared<string>[]): number => new Set(set.map(({ p }) => p?.toPrecision(8))).size;
  const count = sets.reduce((total, set) => total + distinct(set), 0);
  for (const group of sets.flat()) if ((group.p ?? 1) * count >= ALPHA) group.verdict = "unclear";
}

function overall({ chapters, retention }: Figures): string {
  const timed = chapters.filter(({ medianDays }) => medianDays !== null);
  const slowest = least(timed, ({ medianDays }) => -(medianDays ?? 0));
  const first = chapters.find(({ entered }) => entered > 0);
  const keyDay = retention.days[KEY_DAY - 1];
  const returns = keyDay ? ` ${formatShare(keyDay.share)} of newcomers write on day ${KEY_DAY}.` : "";
  if (slowest?.medianDays != null)
    return `Half of those who enter chapter ${slowest.chapter} advance within ${formatDays(slowest.medianDays)}${timed.length > 1 ? ", the longest median of any chapter" : ""}.${returns}`;
  if (!first) return `Nobody entered a chapter in this range.${returns}`;
  return `${formatCount(first.advanced)} of the ${plural(first.entered, "player")} who entered chapter ${first.chapter} have advanced.${returns}`;
}

function playersOf(by: JourneySplit, group: string): string {
  const label = groupLabel(by, group);
  if (by === "joined") return `Players who joined in the ${lowerFirst(label)}`;
  if (by === "arm" || by === "segment") return `Players in “${label}”`;
  return `Players whose ${lowerFirst(splitLabel(by))} is ${lowerFirst(label)}`;
}

/** The clearest difference between groups, if there is one. */
export function journeysAnswer(figures: Figures, by: JourneySplit | undefined): string {
  if (!by) return overall(figures);
  const split = lowerFirst(splitLabel(by));
  if (comparisons(figures).flat().length === 0) return `There are too few players to compare by ${split}.`;
  const who = (group: string): string => playersOf(by, group);
  const speeds = (stays: ChapterStays[], verb: string): (Compared<string> & { text: string })[] =>
    stays.flatMap(({ chapter, groups, medianDays: all }) =>
      groups.map(({ group, p, verdict, medianDays }) => {
        const medians =
          medianDays !== null && all !== null
            ? `: a median of ${formatDays(medianDays)}, against ${formatDays(all)} for all`
            : "";
        return {
          group,
          p,
          verdict,
          text: `${who(group)} ${verb} chapter ${chapter} ${verdict} than the rest${medians}.`,
        };
      }),
    );
  const all = formatShare(figures.retention.days[KEY_DAY - 1]?.share);
  const returns = figures.retention.groups.map((each) => ({
    ...each,
    text: `${who(each.group)} come back ${each.verdict === "higher" ? "more" : "less"} than the rest: ${formatShare(each.days[KEY_DAY - 1]?.share)} write on day ${KEY_DAY}, against ${all} of all.`,
  }));
  const clearest = (found: (Compared<string> & { text: string })[]): string | undefined =>
    least(
      // Of two arms, the treatment comes last, and is the one to speak of.
      found.filter(({ verdict }) => verdict !== null && verdict !== "unclear").reverse(),
      ({ p }) => Number(p?.toPrecision(8)),
    )?.text;
  const found = [
    clearest([...speeds(figures.chapters, "get past"), ...speeds(figures.reaching, "reach")]),
    clearest(returns),
  ];
  return (
    found.filter(Boolean).join(" ") ||
    `There is no clear difference by ${split} in how soon players advance, or in day-${KEY_DAY} retention.`
  );
}
