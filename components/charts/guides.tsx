import type { ReactNode } from "react";
import type { Guide } from "@/components/charts/types";
import { usePixels } from "@/components/charts/use-pixels";

const LINE_HEIGHT = 13;
const LABEL_ROOM = 130;
const LINE = { stroke: "var(--color-muted)", strokeDasharray: "5 3" };
/** The outline keeps a label legible on top of marks. */
const TEXT = {
  fontSize: 11,
  fill: "var(--color-muted)",
  stroke: "var(--color-surface)",
  strokeWidth: 3,
  strokeLinejoin: "round",
  paintOrder: "stroke",
} as const;

export function Guides({ horizontal, vertical }: { horizontal: Guide[]; vertical: Guide[] }): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  const { left, right, top, bottom } = pixels;
  // Upright guides step down toward their labels' side, so that no line crosses a label.
  const side = vertical.some(({ value }) => pixels.x(value) > right - LABEL_ROOM) ? -1 : 1;
  let lastLabel = -Infinity;
  return (
    <>
      {horizontal
        .toSorted((a, b) => b.value - a.value)
        .map(({ value, label }) => {
          lastLabel = Math.max(pixels.y(value) - 4, lastLabel + LINE_HEIGHT);
          return (
            <g key={`${label} ${value}`}>
              <path d={`M${left} ${pixels.y(value)}H${right}`} {...LINE} />
              <text x={left + 4} y={lastLabel} {...TEXT}>
                {label}
              </text>
            </g>
          );
        })}
      {vertical
        .toSorted((a, b) => side * (a.value - b.value))
        .map(({ value, label }, index) => {
          const [x, y] = [pixels.x(value), top - 12 + index * LINE_HEIGHT];
          return (
            <g key={`${label} ${value}`}>
              <path d={`M${x} ${y}V${bottom}`} {...LINE} />
              <text x={x + 4 * side} y={y + 9} textAnchor={side < 0 ? "end" : "start"} {...TEXT}>
                {label}
              </text>
            </g>
          );
        })}
    </>
  );
}
