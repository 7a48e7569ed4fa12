import { useState } from "react";
import { spanOfPoint, type TimePoint } from "@/components/charts/time-axis";
import { useDisplay } from "@/components/ui/display";
import { useViewParams } from "@/components/ui/use-view-params";
import type { Interval } from "@/lib/stats/estimate";
import { wallClock } from "@/lib/time/format";
import { HOUR_MS } from "@/lib/time/units";
import { timesOf } from "@/lib/view";

export type DragProps = {
  points: TimePoint[];
  /** By default, dragging sets the page's range. */
  drag?: "range" | "zoom" | "none";
  /** Keeps the zoom in these two parameters, as epoch milliseconds, so that the server can add detail. */
  zoomParams?: [from: string, to: string];
};

type Drag = { zoom: Interval | null; onDrag?: (span: Interval) => void; resetZoom?: () => void };

export function useTimeDrag({ points, zoomParams, drag = "range" }: DragProps): Drag {
  const { timeZone } = useDisplay();
  const [params, setParams] = useViewParams(zoomParams ?? ["range", "from", "to"]);
  const [zoom, setZoom] = useState<Interval | null>(null);

  if (drag === "none") return { zoom: null };
  if (zoomParams) {
    const [from, to] = zoomParams;
    return {
      zoom: null,
      onDrag: ([start, end]) => setParams({ [from]: `${Math.floor(start)}`, [to]: `${Math.ceil(end)}` }),
      resetZoom: params[from] ? (): void => setParams({ [from]: null, [to]: null }) : undefined,
    };
  }
  if (drag === "zoom")
    return { zoom, onDrag: setZoom, resetZoom: zoom ? (): void => setZoom(null) : undefined };
  return {
    zoom: null,
    onDrag: ([start, end]): void => {
      const spans = points.map(spanOfPoint).filter(([first, last]) => last > start && first < end);
      const [first, last] = [spans.at(0), spans.at(-1)];
      if (!first || !last) return;
      const [from, to] = [first, last].map(([at]) => wallClock(at, timeZone).day);
      const isByDay = spans.every(
        ([at, until]) =>
          until - at > HOUR_MS && wallClock(at - 1, timeZone).day !== wallClock(at, timeZone).day,
      );
      setParams({ ...(isByDay ? { from, to } : timesOf({ start: first[0], end: last[1] })), range: null });
    },
  };
}
