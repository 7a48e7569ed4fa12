import type { ReactNode } from "react";
import type { Guide } from "@/components/charts/types";
import { usePixels } from "@/components/charts/use-pixels";

const LINE_HEIGHT = 13;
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
              <text x={right} y={lastLabel} textAnchor="end" {...TEXT}>
                {label}
              </text>
            </g>
          );
        })}
      {vertical.map(({ value, label }, index) => {
        const x = pixels.x(value);
        const side = x > (left + right) / 2 ? -1 : 1;
        return (
          <g key={`${label} ${value}`}>
            <path d={`M${x} ${top}V${bottom}`} {...LINE} />
            <text
              x={x + 4 * side}
              y={top + 10 + index * LINE_HEIGHT}
              textAnchor={side < 0 ? "end" : "start"}
              {...TEXT}
            >
              {label}
            </text>
          </g>
        );
      })}
    </>
  );
}
