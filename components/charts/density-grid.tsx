"use client";

import { least, max } from "d3-array";
import type { ReactNode } from "react";
import { ReferenceLine } from "recharts";
import { linearAxis, middle } from "@/components/charts/axes";
import { ChartFrame } from "@/components/charts/chart-frame";
import { type CountedBox, DensityCells, FAINTEST } from "@/components/charts/density-cells";
import { Legend } from "@/components/charts/legend";
import { Plot } from "@/components/charts/plot";
import type { Box, ChartProps, Guide, Hit, Probe } from "@/components/charts/types";
import { TONE_COLORS } from "@/lib/colors";
import { type FormatName, formatCount, formatInterval } from "@/lib/format";
import type { Interval } from "@/lib/stats/estimate";
import { viewHref } from "@/lib/view";

type Props = ChartProps & {
  /** The lower edges of each cell that holds anything. */
  cells: [x: number, y: number, count: number][];
  cellSize: [width: number, height: number];
  xLabel: string;
  yLabel: string;
  yFormat?: FormatName;
  countLabel: string;
  color?: string;
  /** Draws the line on which both axes are equal. */
  identity?: boolean;
  /** Named in the legend, since the cells leave no room. */
  limits?: Guide[];
  /** A cell opens `href`, with its lower edges in the two parameters. */
  link?: { href: string; params: [x: string, y: string] };
};

function hrefOf({ x, y }: Box, link: Props["link"]): string | undefined {
  if (!link) return undefined;
  const [path = "", query] = link.href.split("?");
  return viewHref(path, Object.fromEntries(new URLSearchParams(query)), {
    [link.params[0]]: x[0],
    [link.params[1]]: y[0],
  });
}

function overlaps([low, high]: Interval, other: Interval): boolean {
  return low <= other[1] && high >= other[0];
}

function DensityPlot({ boxes, ...props }: Props & { boxes: CountedBox[] }): ReactNode {
  const { format, yFormat = format, color = TONE_COLORS.accent, identity, limits = [] } = props;
  const [xs, ys] = [boxes.flatMap(({ x }) => x), boxes.flatMap(({ y }) => y)];
  const x = linearAxis(identity ? [...xs, ...ys] : xs, format, 8);
  const y = identity ? x : linearAxis([...ys, ...limits.map(({ value }) => value)], yFormat, 6);
  const [low, high] = x.domain;

  function hitAt({ near, ...at }: Probe): Hit | undefined {
    const within = boxes.filter((box) => overlaps(box.x, near.x) && overlaps(box.y, near.y));
    const box = least(within, (one) => Math.hypot(middle(one.x) - at.x, middle(one.y) - at.y));
    if (!box) return undefined;
    const rows = [
      { label: props.xLabel, text: formatInterval(box.x, format) },
      { label: props.yLabel, text: formatInterval(box.y, yFormat) },
    ];
    return {
      ...box,
      title: `${props.countLabel}: ${formatCount(box.count)}`,
      rows,
      href: hrefOf(box, props.link),
    };
  }

  return (
    <Plot {...{ x, y, hitAt }} limits={limits.map(({ value }) => ({ value, label: "" }))}>
      <DensityCells boxes={boxes} color={color} />
      {identity && (
        <ReferenceLine
          segment={[
            { x: low, y: low },
            { x: high, y: high },
          ]}
          stroke="var(--color-ink)"
          strokeDasharray="5 3"
          strokeOpacity={0.7}
        />
      )}
    </Plot>
  );
}

export function DensityGrid(props: Props): ReactNode {
  const {
    label,
    height = 300,
    cells,
    cellSize,
    xLabel,
    yLabel,
    countLabel,
    format,
    yFormat = format,
    color = TONE_COLORS.accent,
  } = props;
  const boxes = cells.map(
    ([x, y, count]): CountedBox => ({ x: [x, x + cellSize[0]], y: [y, y + cellSize[1]], count }),
  );
  const ramp = `linear-gradient(to right, color-mix(in srgb, ${color} ${Math.round(FAINTEST * 100)}%, transparent), ${color})`;
  return (
    <ChartFrame
      {...{ label, height, xLabel, yLabel }}
      legend={
        <>
          <Legend
            entries={(props.limits ?? []).map(({ label: name }) => ({
              label: name,
              color: "var(--color-muted)",
              dash: "5 3",
            }))}
          />
          <span className="flex items-center gap-1.5">
            1 <span className="h-2 w-12 rounded-xs" style={{ background: ramp }} />
            {formatCount(max(boxes, ({ count }) => count))} {countLabel.toLowerCase()}
          </span>
        </>
      }
      rows={boxes}
      columns={[
        { header: `${xLabel}, from`, format, value: ({ x }) => x[0] },
        { header: `${yLabel}, from`, format: yFormat, value: ({ y }) => y[0] },
        {
          header: countLabel,
          format: "count",
          value: ({ count }) => count,
          href: (box) => hrefOf(box, props.link),
        },
      ]}
      draw={() => <DensityPlot {...props} boxes={boxes} />}
    />
  );
}
