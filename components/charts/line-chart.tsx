"use client";

import type { ReactNode } from "react";
import { exactAxis, spanOf } from "@/components/charts/axes";
import { ChartFrame } from "@/components/charts/chart-frame";
import { Legend } from "@/components/charts/legend";
import { SeriesPlot, type SeriesProps } from "@/components/charts/series-plot";
import { seriesColumns, seriesLegend } from "@/components/charts/series-text";
import type { ChartProps, Guide } from "@/components/charts/types";
import { type FormatName, formatAs } from "@/lib/format";

type Props = ChartProps &
  SeriesProps & {
    x: number[];
    xFormat: FormatName;
    xLabel: string;
    yLabel?: string;
    xGuides?: Guide[];
    /** A line about each point. */
    notes?: string[];
    hrefs?: (string | undefined)[];
    /** For a density, whose height means little. */
    hideY?: boolean;
  };

/** Series over a numeric axis, such as densities and retention curves. */
export function LineChart({
  label,
  height,
  x,
  xFormat,
  xLabel,
  yLabel,
  hrefs,
  notes,
  ...plot
}: Props): ReactNode {
  const guides = plot.xGuides?.map(({ value }) => value) ?? [];
  return (
    <ChartFrame
      {...{ label, height, xLabel, yLabel }}
      legend={<Legend entries={seriesLegend(plot.series)} />}
      rows={[...x.keys()]}
      columns={[
        {
          header: xLabel,
          format: xFormat,
          align: "left",
          value: (index) => x[index],
          href: (index) => hrefs?.[index],
        },
        ...seriesColumns(plot.series, plot.format),
        ...(notes ? [{ header: "Notes", value: (index: number) => notes[index] }] : []),
      ]}
      draw={() => (
        <SeriesPlot
          {...plot}
          x={exactAxis(spanOf([...x, ...guides]), xFormat)}
          slots={x.map((value, index) => ({ x: [value, value], href: hrefs?.[index] }))}
          describe={(index) => ({
            title: `${xLabel}: ${formatAs(xFormat, x[index])}`,
            notes: notes?.slice(index, index + 1),
          })}
        />
      )}
    />
  );
}
