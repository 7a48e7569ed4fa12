import { greatest, groups, sort } from "d3-array";
import type { Driver, ExploreReport, ExploreRow, MeasureBrief } from "@/lib/explore/report";
import { formatAs, formatCount, formatInterval, plural } from "@/lib/format";
import { asList, lowerFirst } from "@/lib/phrases";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import { MIN_PLAYERS } from "@/lib/stats/estimate";

const MOST_NAMED = 3;

export function splitText(by: DimensionName[]): string {
  return asList(by.map((name) => lowerFirst(DIMENSIONS[name].label)));
}

type Figure = Pick<ExploreRow, "labels" | "value" | "differs">;

function named({ labels, value }: Figure, { format }: MeasureBrief): string {
  return `${labels.join(" / ")} (${formatAs(format, value)})`;
}

/** Such as "higher for Anxious (3.1), and lower for Content (2.2)". It names those furthest from `overall`. */
export function differencesText(rows: Figure[], measure: MeasureBrief, overall: number | null): string {
  const apart = sort(
    rows.filter(({ differs }) => differs),
    ({ value }) => -Math.abs((value ?? 0) - (overall ?? 0)),
  );
  const shown = apart.slice(0, apart[0]?.labels.length === 2 ? MOST_NAMED - 1 : MOST_NAMED);
  const sides = groups(shown, ({ differs }) => differs).map(
    ([side, members]) => `${side} for ${asList(members.map((row) => named(row, measure)))}`,
  );
  const more = apart.length - shown.length;
  return (
    sides.join(", and ") + (more > 0 ? `. ${plural(more, "more group stands", "more groups stand")} out` : "")
  );
}

/** A signal for the whole game has a value, though it counts no player. */
export function countsNothing({ players, value }: ExploreRow, { total }: MeasureBrief): boolean {
  return players === 0 && (Boolean(total) || value === null);
}

export function exploreAnswer({
  measure,
  by,
  overall,
  rows,
  comparison,
}: Pick<ExploreReport, "measure" | "by" | "overall" | "rows" | "comparison">): string {
  const { title, format } = measure;
  if (countsNothing(overall, measure)) return `No player in this view counts towards ${lowerFirst(title)}.`;
  if (overall.value === null) return `${title} has no value in this view: ${overall.reason}.`;
  const value = formatAs(format, overall.value);
  if (by.length === 0) {
    if (measure.total) return `${title}: ${value} in this view.`;
    const sure = overall.interval
      ? `95% interval ${formatInterval(overall.interval, format)}`
      : `no interval: ${overall.reason}`;
    const over = overall.players > 0 ? `, over ${plural(overall.players, "player")}` : "";
    return `${title} is ${value} (${sure})${over}.`;
  }
  const split = splitText(by);
  if (measure.total) {
    const most = greatest(rows, (row) => row.value ?? 0);
    return `${title}: ${value} in all${most?.value ? `, and by ${split} the most for ${named(most, measure)}` : ""}.`;
  }
  if (comparison.p === null) {
    return `${title} is ${value} overall. It cannot be compared by ${split}, as fewer than two groups have an interval, which takes ${MIN_PLAYERS} players.`;
  }
  return comparison.clear
    ? `${title} differs by ${split}: it is ${differencesText(rows, measure, overall.value)}. Overall it is ${value}.`
    : `There is no clear difference in ${lowerFirst(title)} by ${split}, among the ${formatCount(comparison.compared)} groups compared. Overall it is ${value}.`;
}

export function explanationAnswer(drivers: Driver[], { title, total }: MeasureBrief): string {
  if (total)
    return "A total mostly follows the size of each group, so only a mean, a share or a percentile can be explained.";
  const tried = drivers.filter(({ p }) => p !== null).length;
  if (tried === 0) return "No dimension has two groups with enough players to compare.";
  const [first, ...others] = drivers.filter(({ matters }) => matters).map(({ dimension }) => dimension);
  if (!first)
    return `No dimension clearly goes with ${lowerFirst(title)}, of the ${tried} that could be compared.`;
  const then = others.length > 0 ? `, then with ${splitText(others)}` : "";
  return `${title} varies most with ${splitText([first])}${then}.`;
}
