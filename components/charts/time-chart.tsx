"use client";

import type { ReactNode } from "react";
import { contains } from "@/components/charts/axes";
import { ChartFrame } from "@/components/charts/chart-frame";
import { Legend, type LegendEntry } from "@/components/charts/legend";
import { SeriesPlot, type SeriesProps } from "@/components/charts/series-plot";
import { seriesColumns, seriesLegend } from "@/components/charts/series-text";
import { Strip } from "@/components/charts/strip";
import {
  bucketScale,
  instantScale,
  pointTitle,
  pointValue,
  type TimePoint,
} from "@/components/charts/time-axis";
import { MARKER_KINDS, TimeMarkers } from "@/components/charts/time-markers";
import type { ChartProps, Hit, Probe } from "@/components/charts/types";
import { type DragProps, useTimeDrag } from "@/components/charts/use-time-drag";
import { useDisplay } from "@/components/ui/display";
import { TONE_COLORS } from "@/lib/colors";
import type { Interval } from "@/lib/stats/estimate";
import { formatDateTime } from "@/lib/time/format";
import type { TimeMarker } from "@/lib/time/marker";

type Props = ChartProps &
  SeriesProps &
  DragProps & {
    xLabel?: string;
    yLabel?: string;
    /** Shown beside the notes and rollout steps that every time chart has. */
    markers?: TimeMarker[];
    /** A category for each point, drawn as a band of colour along the foot. */
    strip?: (LegendEntry | null)[];
  };

function wholeSpan(points: TimePoint[]): Interval {
  return [points[0]?.start ?? 0, points.at(-1)?.end ?? points.at(-1)?.start ?? 1];
}

export function TimeChart({
  label,
  height,
  xLabel,
  yLabel,
  points,
  drag,
  zoomParams,
  markers: own = [],
  strip = [],
  ...plot
}: Props): ReactNode {
  const { timeZone, markers: shared } = useDisplay();
  const { zoom, onDrag, resetZoom } = useTimeDrag({ points, drag, zoomParams });
  const domain = zoom ?? wholeSpan(points);
  const markers = [...own, ...shared].filter(({ at }) => contains(domain, at));
  const scaleOf = points[0]?.end ? bucketScale : instantScale;
  const { axis, slots, placeOf, timesOf } = scaleOf(points, domain, timeZone);

  const pointAt = (index: number): TimePoint => points[index] ?? { start: 0 };
  const title = (index: number): string => pointTitle(pointAt(index), timeZone);
  const notesAt = (index: number): string[] => {
    const { start, end = points[index + 1]?.start ?? Infinity, partial, note } = pointAt(index);
    const inside = markers.filter(({ at }) => at >= start && at < end);
    return [note, partial && "Not over yet", ...inside.map((marker) => marker.label)].filter(
      (text) => typeof text === "string",
    );
  };

  function markerHit({ near }: Probe): Hit | undefined {
    const found = markers.filter(({ at }) => contains(near.x, placeOf(at)));
    const [first] = found;
    if (!first) return undefined;
    const heading = `${MARKER_KINDS[first.kind].label}, ${formatDateTime(first.at, timeZone)}`;
    return {
      x: [placeOf(first.at), placeOf(first.at)],
      title: heading,
      rows: [],
      notes: found.map((marker) => marker.label),
      href: first.href,
    };
  }

  return (
    <ChartFrame
      {...{ label, height, xLabel, yLabel }}
      legend={
        <>
          {resetZoom && (
            <button type="button" className="link" onClick={resetZoom}>
              Reset zoom
            </button>
          )}
          <Legend entries={seriesLegend(plot.series)} />
          <Legend
            entries={[...new Set(markers.map(({ kind }) => kind))].map((kind) => ({
              ...MARKER_KINDS[kind],
              color: TONE_COLORS.neutral,
            }))}
          />
          <Legend
            entries={[...new Map(strip.flatMap((entry) => (entry ? [[entry.label, entry]] : []))).values()]}
          />
        </>
      }
      rows={[...points.keys()]}
      columns={[
        {
          header: "Time",
          value: (index) => pointValue(pointAt(index), timeZone),
          cell: title,
          href: (index) => pointAt(index).href,
        },
        ...seriesColumns(plot.series, plot.format),
        { header: "Notes", value: (index) => notesAt(index).join("; ") },
      ]}
      draw={() => (
        <SeriesPlot
          {...plot}
          x={axis}
          slots={slots.map((x, index) => ({ ...pointAt(index), x }))}
          describe={(index) => ({ title: title(index), notes: notesAt(index) })}
          hitAbove={markerHit}
          onDrag={onDrag && ((places) => onDrag(timesOf(places)))}
        >
          <Strip slots={slots} entries={strip} />
          <TimeMarkers markers={markers} placeOf={placeOf} />
        </SeriesPlot>
      )}
    />
  );
}
