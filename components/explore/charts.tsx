import { extent, groups, index, median } from "d3-array";
import type { ReactNode } from "react";
import { spanOf } from "@/components/charts/axes";
import { type HeatCell, HeatTable } from "@/components/charts/heat-table";
import { Histogram } from "@/components/charts/histogram";
import { IntervalPlot } from "@/components/charts/interval-plot";
import { LineChart } from "@/components/charts/line-chart";
import { TimeChart } from "@/components/charts/time-chart";
import type { Series } from "@/components/charts/types";
import { cohortColor, moodColor, seriesColor, TONE_COLORS } from "@/lib/colors";
import { compareValues, type KeyValue } from "@/lib/explore/cells";
import type { Distribution, ExploreReport, ExploreRow } from "@/lib/explore/report";
import { formatInterval, plural } from "@/lib/format";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import { localTime, parseMoment } from "@/lib/time/period";

type Props = { report: ExploreReport; label: string };

/** More lines than there are colours cannot be told apart. */
const MOST_LINES = 8;
const MOST_BANDS = 3;
const MOST_POINTS = 4_000;

function hrefOf(row: ExploreRow | undefined): string | undefined {
  return row && (row.links.messages ?? row.links.cases ?? row.links.players);
}

function noteOf({ players, differs }: ExploreRow): string {
  return plural(players, "player") + (differs ? `, clearly ${differs}` : "");
}

function colorOf(
  dimension: DimensionName | undefined,
  value: KeyValue | undefined,
  place: number,
): string | undefined {
  if (dimension === "cohort" && value !== null) return cohortColor(String(value));
  if (dimension === "mood") return moodColor(String(value));
  return place < 0 ? undefined : seriesColor(place);
}

/** A dimension's values among the rows, in order. */
function valuesOf(
  { rows, by }: ExploreReport,
  dimension: DimensionName,
): { value: KeyValue; label: string }[] {
  return groups(rows, ({ key }) => key[dimension] ?? null)
    .map(([value, [row]]) => ({ value, label: row?.labels[by.indexOf(dimension)] ?? "" }))
    .sort((a, b) => compareValues(dimension, a.value, b.value));
}

function Intervals({ report: { rows, by, measure, overall }, label }: Props): ReactNode {
  const [dimension] = by;
  const zero = measure.total || measure.format === "signed";
  // A group of a player or two can lie so far out that it would squeeze all the others together.
  const ends = measure.total ? [] : rows.flatMap(({ interval }) => interval ?? []);
  const domain = ends.length > 2 ? spanOf([...ends, overall.value, zero ? 0 : null]) : undefined;
  return (
    <IntervalPlot
      label={label}
      format={measure.format}
      {...{ zero, domain }}
      limit={
        dimension && !measure.total && overall.value !== null
          ? { value: overall.value, label: "Overall" }
          : undefined
      }
      axisLabel={`${measure.title}, with 95% intervals`}
      rows={rows.map((row) => ({
        label: row.labels[0] ?? "Everyone",
        estimate: row,
        color: colorOf(dimension, dimension && row.key[dimension], -1),
        href: hrefOf(row),
        note: noteOf(row),
      }))}
    />
  );
}

function Heat({ report, label }: Props): ReactNode {
  const { by, rows, measure, overall } = report;
  const [across, down] = by
    .map((dimension) => ({ dimension, values: valuesOf(report, dimension) }))
    .reverse()
    .sort((a, b) => a.values.length - b.values.length);
  if (!across || !down) return null;
  const found = index(
    rows,
    ({ key }) => key[down.dimension],
    ({ key }) => key[across.dimension],
  );
  const centre = measure.total || measure.format === "signed" ? 0 : (overall.value ?? 0);
  const cellOf = (row: ExploreRow | undefined): HeatCell => ({
    value: row?.value ?? null,
    href: hrefOf(row),
    note:
      row &&
      `${noteOf(row)}. ${row.interval ? `95% interval ${formatInterval(row.interval, measure.format)}` : `No interval: ${row.reason}`}.`,
    faint: !measure.total && !row?.interval,
  });
  return (
    <>
      <HeatTable
        {...{ label, centre }}
        format={measure.format}
        scale="diverging"
        fullAt={
          measure.total ? 0 : median(rows, ({ interval }) => interval && 2 * (interval[1] - interval[0]))
        }
        corner={DIMENSIONS[down.dimension].label}
        columns={across.values.map((each) => each.label)}
        rows={down.values.map((each) => ({
          label: each.label,
          cells: across.values.map(({ value }) => cellOf(found.get(each.value)?.get(value))),
        }))}
      />
      {!measure.total && (
        <p className="text-muted text-xs">
          Blue is above {centre === 0 ? "zero" : "the overall figure"}, and orange below. A figure in italics
          has no interval.
        </p>
      )}
    </>
  );
}

/** Every day or week from the first to the last, so that one without a row is a gap. */
function calendar(
  dates: string[],
  unit: "day" | "week",
  timeZone: string,
): { value: string; start: number; end: number }[] {
  const [first = "", last = ""] = extent(dates);
  const slots = [];
  for (let at = parseMoment(first, timeZone); at.toISODate() <= last && slots.length < MOST_POINTS; ) {
    const next = localTime(at.plus({ [unit]: 1 }).toMillis(), timeZone).startOf("day");
    slots.push({ value: at.toISODate(), start: at.toMillis(), end: next.toMillis() });
    at = next;
  }
  return slots;
}

function Lines({ report, label, along }: Props & { along: DimensionName }): ReactNode {
  const { by, rows, measure, period } = report;
  const other = by.find((dimension) => dimension !== along);
  const sure = rows.filter(({ interval }) => interval);
  const drawn = measure.total || sure.length === 0 ? rows : sure;
  const lines = other
    ? valuesOf({ ...report, rows: drawn }, other)
    : [{ value: undefined, label: measure.title }];
  const found = index(
    rows,
    ({ key }) => other && key[other],
    ({ key }) => key[along],
  );
  const seriesAt = (places: KeyValue[]): Series[] =>
    lines.map((line, place) => {
      const own = places.map((value) => found.get(line.value)?.get(value));
      return {
        label: line.label,
        color: colorOf(other, line.value, place) ?? TONE_COLORS.accent,
        values: own.map((row) => row?.value ?? null),
        band: lines.length <= MOST_BANDS ? own.map((row) => row?.interval ?? null) : undefined,
      };
    });
  const soleRow = (value: KeyValue): ExploreRow | undefined =>
    other ? undefined : found.get(undefined)?.get(value);
  const shared = { label, format: measure.format, height: 300, yLabel: measure.title };
  const { kind, values = [] } = DIMENSIONS[along];
  if (kind !== "day" && kind !== "week") {
    const x = values.map(Number);
    const xLabel = `${DIMENSIONS[along].label} (${period.timeZone})`;
    return (
      <LineChart
        {...shared}
        {...{ x, xLabel }}
        xFormat="count"
        series={seriesAt(x)}
        hrefs={x.map((hour) => hrefOf(soleRow(hour)))}
      />
    );
  }
  const slots = calendar(
    rows.flatMap(({ key }) => (key[along] ? String(key[along]) : [])),
    kind,
    period.timeZone,
  );
  const points = slots.map(({ value, start, end }) => {
    const row = soleRow(value);
    return { start, end, href: hrefOf(row), note: row && noteOf(row), partial: end > Date.now() };
  });
  return (
    <TimeChart
      {...shared}
      points={points}
      series={seriesAt(slots.map(({ value }) => value))}
      drag={along === "joined" ? "zoom" : "range"}
    />
  );
}

function Spread({ report: { measure }, label, of, bins }: Props & Distribution): ReactNode {
  const isLatency = of === "messages";
  return (
    <Histogram
      label={label}
      bins={bins.filter(({ count }) => count > 0)}
      format={isLatency ? "number" : measure.format}
      height={280}
      xLabel={
        isLatency
          ? "Milliseconds (log scale)"
          : `${measure.title}, for each player alone. The outer bars hold those beyond them too.`
      }
      countLabel={isLatency ? "Messages" : "Players"}
      logX={isLatency}
      logCounts={isLatency}
    />
  );
}

/** A distribution for no dimension, lines along time, intervals for one other dimension, and a heat table for two. */
export function ExploreChart(props: Props): ReactNode {
  const { report } = props;
  if (report.distribution) return <Spread {...props} {...report.distribution} />;
  const isDate = (name: DimensionName): boolean => ["day", "week"].includes(DIMENSIONS[name].kind);
  const along = report.by.find(isDate) ?? report.by.find((name) => name === "hour");
  const other = report.by.find((name) => name !== along);
  if (along && (!other || valuesOf(report, other).length <= MOST_LINES))
    return <Lines {...props} along={along} />;
  return report.by.length > 1 ? <Heat {...props} /> : <Intervals {...props} />;
}
