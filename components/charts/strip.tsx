import { pairs } from "d3-array";
import type { ReactNode } from "react";
import { middle } from "@/components/charts/axes";
import type { LegendEntry } from "@/components/charts/legend";
import { usePixels } from "@/components/charts/use-pixels";
import type { Interval } from "@/lib/stats/estimate";

const HEIGHT = 8;

/** A band of colour along the foot of a plot, with one entry or none for each slot. */
export function Strip({ slots, entries }: { slots: Interval[]; entries: (LegendEntry | null)[] }): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  const centres = slots.map((slot) => pixels.x(middle(slot)));
  const edges = [pixels.left, ...pairs(centres, (one, next) => (one + next) / 2), pixels.right];
  const edge = (index: number): number => edges[index] ?? pixels.right;
  return entries.map(
    (entry, index) =>
      entry && (
        <rect
          key={centres[index]}
          x={edge(index)}
          y={pixels.bottom - HEIGHT}
          width={Math.max(0, edge(index + 1) - edge(index))}
          height={HEIGHT}
          fill={entry.color}
          shapeRendering="crispEdges"
        />
      ),
  );
}
