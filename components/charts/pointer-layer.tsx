import { type PointerEvent, type ReactNode, useState } from "react";
import { useXAxisInverseScale, useYAxisInverseScale } from "recharts";
import { Tooltip } from "@/components/charts/tooltip";
import type { Hit, Probe } from "@/components/charts/types";
import { usePixels } from "@/components/charts/use-pixels";
import { useNavigate } from "@/components/ui/use-navigate";
import type { Interval } from "@/lib/stats/estimate";

const REACH = 6;
const MIN_DRAG = 8;

export type PointerProps = { hitAt: (probe: Probe) => Hit | undefined; onDrag?: (span: Interval) => void };

/** `x` and `y` are measured from the chart's corner. */
type Place = { x: number; y: number; clientX: number; clientY: number };

function placeOf({ currentTarget, clientX, clientY }: PointerEvent<SVGElement>): Place {
  const { left = 0, top = 0 } = currentTarget.ownerSVGElement?.getBoundingClientRect() ?? {};
  return { x: clientX - left, y: clientY - top, clientX, clientY };
}

/** Hover, click and drag for every chart. It has its own state, so moving the pointer redraws no marks. */
export function PointerLayer({ hitAt, onDrag }: PointerProps): ReactNode {
  const [pixels, xValue, yValue] = [usePixels(), useXAxisInverseScale(), useYAxisInverseScale()];
  const navigate = useNavigate();
  const [place, setPlace] = useState<Place | null>(null);
  const [press, setPress] = useState<{ x: number; opens: boolean } | null>(null);
  if (!pixels || !xValue || !yValue) return null;

  const { left, right, top, bottom } = pixels;
  const xAt = (x: number): number => Number(xValue(x));
  const yAt = (y: number): number => Number(yValue(y));
  const hitOf = ({ x, y }: Place): Hit | undefined =>
    hitAt({
      x: xAt(x),
      y: yAt(y),
      near: { x: [xAt(x - REACH), xAt(x + REACH)], y: [yAt(y + REACH), yAt(y - REACH)] },
    });
  const dragTo = ({ x }: Place): Interval | null =>
    press && onDrag && Math.abs(x - press.x) >= MIN_DRAG
      ? [Math.max(left, Math.min(press.x, x)), Math.min(right, Math.max(press.x, x))]
      : null;

  const dragged = place && dragTo(place);
  const hit = place && !dragged ? hitOf(place) : undefined;
  const [x0 = 0, x1 = 0] = dragged ?? hit?.x.map(pixels.x) ?? [];
  const [y1 = bottom, y0 = top] = hit?.y?.map(pixels.y) ?? [];

  function start(event: PointerEvent<SVGElement>): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    const next = placeOf(event);
    event.currentTarget.setPointerCapture(event.pointerId);
    // A finger cannot hover, so its first tap shows the tooltip and its second opens the link.
    setPress({ x: next.x, opens: event.pointerType !== "touch" || hitOf(next)?.href === hit?.href });
    setPlace(next);
  }

  function finish(event: PointerEvent<SVGElement>): void {
    const span = dragTo(placeOf(event));
    const href = press?.opens && hitOf(placeOf(event))?.href;
    setPress(null);
    if (span) onDrag?.([xAt(span[0]), xAt(span[1])]);
    else if (href) navigate(href);
  }

  function leave(event: PointerEvent): void {
    if (event.type === "pointerleave" && event.pointerType === "touch") return;
    setPlace(null);
    setPress(null);
  }

  return (
    <>
      {(hit || dragged) && (
        <rect
          x={x0}
          y={y0}
          width={Math.max(1, x1 - x0)}
          height={y1 - y0}
          className={hit?.y ? "fill-none stroke-ink" : x1 - x0 < 2 ? "fill-ink/40" : "fill-ink/8"}
        />
      )}
      <rect
        data-testid="plot"
        x={left}
        width={right - left}
        height={bottom}
        fill="transparent"
        cursor={hit?.href ? "pointer" : onDrag && "crosshair"}
        onPointerMove={(event) => setPlace(placeOf(event))}
        onPointerDown={start}
        onPointerUp={finish}
        onPointerLeave={leave}
        onPointerCancel={leave}
      />
      {hit && place && (
        <Tooltip hit={hit} x={place.clientX} y={place.clientY} onDismiss={() => setPlace(null)} />
      )}
    </>
  );
}
