"use client";

import { least } from "d3-array";
import type { ReactNode } from "react";
import { contains, linearAxis, middle } from "@/components/charts/axes";
import { type Bar, Bars } from "@/components/charts/bars";
import { ChartFrame } from "@/components/charts/chart-frame";
import { Legend } from "@/components/charts/legend";
import { Plot } from "@/components/charts/plot";
import { seriesTooltip } from "@/components/charts/series-text";
import { stack } from "@/components/charts/stack";
import type { ChartProps, Guide, Hit, Probe, Series } from "@/components/charts/types";
import type { Column } from "@/components/ui/table";

type BarSeries = Pick<Series, "label" | "color" | "values"> & { hrefs?: (string | undefined)[] };

type Props = ChartProps & {
  categories: string[];
  series: BarSeries[];
  /** One bar for each category, in place of one for each series. */
  stacked?: boolean;
  xLabel?: string;
  yLabel?: string;
  limits?: Guide[];
};

/** The share of a category's width that its bars take. */
const FILL = 0.72;
const MAX_FULLY_LABELLED = 8;

function layOut({ series, stacked }: Props): (Bar & { category: number; href?: string })[] {
  const extents = stacked ? stack(series) : series.flatMap((one) => stack([one]));
  const width = stacked ? FILL : FILL / series.length;
  return series.flatMap(({ color, hrefs }, order) =>
    (extents[order] ?? []).flatMap((y, category) => {
      const left = category - FILL / 2 + (stacked ? 0 : order * width);
      return y ? [{ x: [left, left + width], y, color, category, href: hrefs?.[category] }] : [];
    }),
  );
}

function BarPlot(props: Props): ReactNode {
  const { categories, series, format, limits = [] } = props;
  const bars = layOut(props);
  const name = (category: number): string => categories[category] ?? "";

  function hitAt({ x, y }: Probe): Hit | undefined {
    const column = bars.filter((bar) => contains(bar.x, x));
    const bar =
      column.find((one) => contains(one.y, y)) ?? least(column, (one) => Math.abs(middle(one.y) - y));
    return (
      bar && {
        x: bar.x,
        href: bar.href,
        title: name(bar.category),
        rows: seriesTooltip(series, bar.category, format),
      }
    );
  }

  return (
    <Plot
      x={{ domain: [-0.5, categories.length - 0.5], ticks: [...categories.keys()], tickLabel: name }}
      y={linearAxis([0, ...bars.flatMap(({ y }) => y), ...limits.map(({ value }) => value)], format)}
      everyTick={categories.length <= MAX_FULLY_LABELLED}
      {...{ limits, hitAt }}
    >
      <Bars bars={bars} />
    </Plot>
  );
}

export function BarChart(props: Props): ReactNode {
  const { label, height, xLabel, yLabel, categories, series, format } = props;
  const figures = series.map(
    ({ label: header, values, hrefs }): Column<number> => ({
      header,
      format,
      value: (index) => values[index],
      href: (index) => hrefs?.[index],
    }),
  );
  return (
    <ChartFrame
      {...{ label, height, xLabel, yLabel }}
      legend={series.length > 1 && <Legend entries={series} />}
      rows={[...categories.keys()]}
      columns={[{ header: xLabel ?? "Group", value: (index) => categories[index] }, ...figures]}
      draw={() => <BarPlot {...props} />}
    />
  );
}
