import type { ReactNode } from "react";
import { Glyph } from "@/components/charts/glyph";
import { Swatch } from "@/components/ui/swatch";

/** An entry is a block of colour, unless it has a point `shape` or a `dash` pattern. */
export type LegendEntry = { label: string; color: string; shape?: number; dash?: string };

function LineSample({ color, shape, dash }: LegendEntry): ReactNode {
  return (
    <svg width="18" height="10" aria-hidden="true">
      <path d="M0 5H18" stroke={color} strokeWidth="1.5" strokeDasharray={dash} />
      {shape !== undefined && <Glyph shape={shape} color={color} x={9} y={5} />}
    </svg>
  );
}

export function Legend({ entries }: { entries: LegendEntry[] }): ReactNode {
  return entries.map((entry) => (
    <span key={entry.label} className="flex items-center gap-1.5">
      {entry.shape === undefined && !entry.dash ? <Swatch color={entry.color} /> : <LineSample {...entry} />}
      {entry.label}
    </span>
  ));
}
