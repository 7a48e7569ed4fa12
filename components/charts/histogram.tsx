"use client";

import { least } from "d3-array";
import type { ReactNode } from "react";
import { exactAxis, linearAxis, logAxis, spanOf } from "@/components/charts/axes";
import { type Bar, Bars } from "@/components/charts/bars";
import { ChartFrame } from "@/components/charts/chart-frame";
import { Plot } from "@/components/charts/plot";
import type { ChartProps, Guide, Hit, Probe } from "@/components/charts/types";
import { TONE_COLORS } from "@/lib/colors";
import { formatCount, formatInterval } from "@/lib/format";

type Bin = { from: number; to: number; count: number; href?: string; color?: string };

/** `format` is that of the bins' edges. */
type Props = ChartProps & {
  bins: Bin[];
  xLabel: string;
  countLabel: string;
  color?: string;
  logCounts?: boolean;
  logX?: boolean;
  guides?: Guide[];
};

/** Where bars stand on a logarithmic axis, which has no zero. */
const LOG_FLOOR = 0.5;

function HistogramPlot({
  bins,
  format,
  countLabel,
  color = TONE_COLORS.accent,
  logCounts,
  logX,
  guides = [],
}: Props): ReactNode {
  const filled = bins.filter(({ count }) => count > 0);
  const counts = filled.map(({ count }) => count);
  const edges = [...bins.flatMap(({ from, to }) => [from, to]), ...guides.map(({ value }) => value)];
  const x = logX ? logAxis(edges, format) : exactAxis(spanOf(edges), format);
  const y = logCounts ? logAxis([LOG_FLOOR, 10, ...counts], "count") : linearAxis([0, ...counts], "count");
  const spanOfBin = ({ from, to }: Bin): Bar["x"] => [Math.max(from, x.domain[0]), to];

  function hitAt({ x: at, near }: Probe): Hit | undefined {
    const within = filled.filter(({ from, to }) => to >= near.x[0] && from <= near.x[1]);
    const bin = least(within, ({ from, to }) => Math.max(from - at, at - to));
    if (!bin) return undefined;
    const rows = [{ label: countLabel, text: formatCount(bin.count) }];
    return { x: spanOfBin(bin), title: formatInterval([bin.from, bin.to], format), rows, href: bin.href };
  }

  return (
    <Plot x={x} y={{ ...y, ticks: y.ticks.filter(Number.isInteger) }} xGuides={guides} hitAt={hitAt}>
      <Bars
        bars={filled.map((bin) => ({
          x: spanOfBin(bin),
          y: [y.domain[0], bin.count],
          color: bin.color ?? color,
        }))}
      />
    </Plot>
  );
}

export function Histogram(props: Props): ReactNode {
  const { label, height, bins, format, xLabel, countLabel, logCounts } = props;
  return (
    <ChartFrame
      {...{ label, height, xLabel }}
      yLabel={logCounts ? `${countLabel} (log scale)` : countLabel}
      rows={bins}
      columns={[
        { header: "From", format, value: ({ from }) => from },
        { header: "To", format, value: ({ to }) => to },
        { header: countLabel, format: "count", value: ({ count }) => count, href: ({ href }) => href },
      ]}
      draw={() => <HistogramPlot {...props} />}
    />
  );
}
