import { least } from "d3-array";
import type { ComponentProps, ReactNode } from "react";
import { contains, exactAxis, linearAxis, logAxis, middle } from "@/components/charts/axes";
import { Plot } from "@/components/charts/plot";
import { heightsOf, placeSeries, type Slot } from "@/components/charts/series-layout";
import { SeriesMarks } from "@/components/charts/series-marks";
import { seriesTooltip } from "@/components/charts/series-text";
import type { Axis, Guide, Hit, Probe, Series } from "@/components/charts/types";
import type { FormatName } from "@/lib/format";
import type { Interval } from "@/lib/stats/estimate";

export type SeriesProps = {
  series: Series[];
  format: FormatName;
  limits?: Guide[];
  yDomain?: Interval;
  logY?: boolean;
};

type Props = SeriesProps &
  Pick<ComponentProps<typeof Plot>, "x" | "xGuides" | "hideY" | "onDrag"> & {
    slots: Slot[];
    describe: (index: number) => Pick<Hit, "title" | "notes">;
    /** Gets the first say about the pointer when it is above the plot. */
    hitAbove?: (probe: Probe) => Hit | undefined;
    children?: ReactNode;
  };

function verticalAxis(heights: (number | null | undefined)[], { format, yDomain, logY }: SeriesProps): Axis {
  if (yDomain) return exactAxis(yDomain, format, 4);
  return logY
    ? logAxis(
        heights.flatMap((height) => [Number(height) / 1.2, Number(height) * 1.2]),
        format,
      )
    : linearAxis(heights, format);
}

/** Lines, bands, areas and bars over any horizontal axis. */
export function SeriesPlot(props: Props): ReactNode {
  const {
    x,
    slots,
    series,
    format,
    limits = [],
    describe,
    hitAbove,
    xGuides,
    hideY,
    onDrag,
    children,
  } = props;
  const placed = placeSeries(series);
  const visible = slots.flatMap((slot, index) =>
    contains(x.domain, middle(slot.x)) ? [{ ...slot, index }] : [],
  );
  const heights = heightsOf(
    placed,
    visible.map(({ index }) => index),
  );
  const y = verticalAxis([...heights, ...limits.map(({ value }) => value)], props);

  function hitAt(probe: Probe): Hit | undefined {
    const above = probe.y > y.domain[1] ? hitAbove?.(probe) : undefined;
    const slot = least(visible, (one) => Math.abs(middle(one.x) - probe.x));
    return (
      above ?? (slot && { ...slot, ...describe(slot.index), rows: seriesTooltip(series, slot.index, format) })
    );
  }

  return (
    <Plot {...{ x, y, limits, xGuides, hideY, hitAt, onDrag }}>
      {placed.map((one, shape) => (
        <SeriesMarks key={one.label} series={one} slots={slots} shape={shape} markEnd={series.length > 1} />
      ))}
      {children}
    </Plot>
  );
}
