import { useState } from "react";
import { spanOfPoint, type TimePoint } from "@/components/charts/time-axis";
import { useDisplay } from "@/components/ui/display";
import { useViewParams } from "@/components/ui/use-view-params";
import type { Interval } from "@/lib/stats/estimate";
import { wallClock } from "@/lib/time/format";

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
      const days = points
        .map(spanOfPoint)
        .filter(([first, last]) => last > start && first < end)
        .map(([first]) => wallClock(first, timeZone).day);
      if (days.length > 0) setParams({ range: null, from: days[0], to: days.at(-1) });
    },
  };
}
