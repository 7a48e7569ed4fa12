"use client";

import type { ReactNode } from "react";
import { contains } from "@/components/charts/axes";
import { ChartFrame } from "@/components/charts/chart-frame";
import { Legend } from "@/components/charts/legend";
import { SeriesPlot, type SeriesProps } from "@/components/charts/series-plot";
import { seriesColumns, seriesLegend } from "@/components/charts/series-text";
import { pointTitle, pointValue, spanOfPoint, type TimePoint, timeAxis } from "@/components/charts/time-axis";
import { MARKER_KINDS, TimeMarkers } from "@/components/charts/time-markers";
import type { ChartProps, Hit, Probe } from "@/components/charts/types";
import { type DragProps, useTimeDrag } from "@/components/charts/use-time-drag";
import { useDisplay } from "@/components/ui/display";
import type { Interval } from "@/lib/stats/estimate";
import { formatDateTime } from "@/lib/time/format";
import type { TimeMarker } from "@/lib/time/marker";

type Props = ChartProps &
  SeriesProps &
  DragProps & {
    yLabel?: string;
    /** Shown beside the notes and rollout steps that every time chart has. */
    markers?: TimeMarker[];
  };

const LONE_INSTANT_MS = 3_600_000;

function wholeSpan(points: TimePoint[]): Interval {
  const start = points[0]?.start ?? 0;
  const end = points.at(-1)?.end ?? points.at(-1)?.start ?? 0;
  return start < end ? [start, end] : [start - LONE_INSTANT_MS, end + LONE_INSTANT_MS];
}

export function TimeChart({
  label,
  height,
  yLabel,
  points,
  drag,
  zoomParams,
  markers: own = [],
  ...plot
}: Props): ReactNode {
  const { timeZone, markers: shared } = useDisplay();
  const { zoom, onDrag, resetZoom } = useTimeDrag({ points, drag, zoomParams });
  const domain = zoom ?? wholeSpan(points);
  const markers = [...own, ...shared].filter(({ at }) => contains(domain, at));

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
    const found = markers.filter(({ at }) => contains(near.x, at));
    const [first] = found;
    if (!first) return undefined;
    const heading = `${MARKER_KINDS[first.kind].label}, ${formatDateTime(first.at, timeZone)}`;
    return {
      x: [first.at, first.at],
      title: heading,
      rows: [],
      notes: found.map((marker) => marker.label),
      href: first.href,
    };
  }

  return (
    <ChartFrame
      {...{ label, height, yLabel }}
      legend={
        <>
          {resetZoom && (
            <button type="button" className="link" onClick={resetZoom}>
              Reset zoom
            </button>
          )}
          <Legend entries={seriesLegend(plot.series)} />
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
          x={timeAxis(points, domain, timeZone)}
          slots={points.map((point) => ({ x: spanOfPoint(point), partial: point.partial, href: point.href }))}
          describe={(index) => ({ title: title(index), notes: notesAt(index) })}
          hitAbove={markerHit}
          onDrag={onDrag}
        >
          <TimeMarkers markers={markers} />
        </SeriesPlot>
      )}
    />
  );
}
