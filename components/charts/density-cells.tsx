import { groups, max } from "d3-array";
import type { ReactNode } from "react";
import type { Box } from "@/components/charts/types";
import { usePixels } from "@/components/charts/use-pixels";

export type CountedBox = Box & { count: number };

const SHADES = 8;
/** The faintest shade and the smallest size still show, so that a lone outlier does. */
export const FAINTEST = 0.28;
const MIN_SIZE = 3;

/** Shaded by the logarithm of the count, with one path for each shade in place of thousands of elements. */
export function DensityCells({ boxes, color }: { boxes: CountedBox[]; color: string }): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  const fullest = Math.max(2, max(boxes, ({ count }) => count) ?? 0);
  const outline = ({ x, y }: Box): string => {
    const [left, top] = [Math.round(pixels.x(x[0])), Math.round(pixels.y(y[1]))];
    const width = Math.max(MIN_SIZE, Math.round(pixels.x(x[1])) - left);
    return `M${left} ${top}h${width}v${Math.max(MIN_SIZE, Math.round(pixels.y(y[0])) - top)}h${-width}z`;
  };
  return groups(boxes, ({ count }) => Math.round((SHADES * Math.log(count)) / Math.log(fullest))).map(
    ([shade, alike]) => (
      <path
        key={shade}
        data-testid="cells"
        d={alike.map(outline).join("")}
        fill={color}
        fillOpacity={FAINTEST + (1 - FAINTEST) * (shade / SHADES) ** 2}
      />
    ),
  );
}
