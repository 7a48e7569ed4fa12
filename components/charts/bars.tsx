import type { ReactNode } from "react";
import type { Box } from "@/components/charts/types";
import { usePixels } from "@/components/charts/use-pixels";

export type Bar = Box & { color: string; partial?: boolean };

/** So that a lone outlier shows beside a bar of millions. */
const MIN_HEIGHT = 3;
const MIN_WIDTH = 2;
const MAX_WIDTH = 64;

export function Bars({ bars }: { bars: Bar[] }): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  return bars.map(({ x, y, color, partial }) => {
    if (y[0] === y[1]) return null;
    const [left, right, base, tip] = [pixels.x(x[0]), pixels.x(x[1]), pixels.y(y[0]), pixels.y(y[1])];
    const width = Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, right - left - 1));
    const height = Math.max(MIN_HEIGHT, Math.abs(base - tip));
    return (
      <rect
        key={`${x} ${y}`}
        data-testid="bar"
        x={(left + right - width) / 2}
        y={y[1] > y[0] ? base - height : base}
        width={width}
        height={height}
        rx={1}
        fill={color}
        fillOpacity={partial ? 0.3 : 0.9}
        stroke={partial ? color : "var(--color-surface)"}
        strokeWidth={partial ? 1 : 0.5}
        strokeDasharray={partial ? "3 2" : undefined}
      />
    );
  });
}
