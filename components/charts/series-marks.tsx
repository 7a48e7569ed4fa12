import type { ReactNode } from "react";
import { Area, DefaultZIndexes, Line, ZIndexLayer } from "recharts";
import { middle } from "@/components/charts/axes";
import { Bars } from "@/components/charts/bars";
import { Glyph } from "@/components/charts/glyph";
import { isIsolated, type PlacedSeries, type Slot, splitAtPartial } from "@/components/charts/series-layout";
import { usePixels } from "@/components/charts/use-pixels";

export const DASHED = "4 3";
export const DOTTED = "1.5 3";

/** `markEnd` ends the line in its point shape, for a chart that has several lines. */
type Props = { series: PlacedSeries; slots: Slot[]; shape: number; markEnd: boolean };

function Points({ series: { values, color, marked }, slots, shape, markEnd }: Props): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  const present = slots.flatMap((slot, index) => {
    const value = values[index];
    return typeof value === "number"
      ? [{ slot, index, x: pixels.x(middle(slot.x)), y: pixels.y(value) }]
      : [];
  });
  return present
    .filter(
      ({ slot, index }, order) =>
        marked || isIsolated(values, index) || slot.partial || (markEnd && order === present.length - 1),
    )
    .filter(({ x }) => x >= pixels.left && x <= pixels.right)
    .map(({ slot, index, x, y }) => <Glyph key={index} {...{ shape, color, x, y }} hollow={slot.partial} />);
}

export function SeriesMarks(props: Props): ReactNode {
  const { slots, series } = props;
  const { kind, color, values, band, previous, extents } = series;
  const mark = (heights: unknown[]): { data: { x: number; y: unknown }[]; dataKey: "y" } => ({
    data: slots.map(({ x }, index) => ({ x: middle(x), y: heights[index] ?? null })),
    dataKey: "y",
    ...{ type: kind === "step" ? "stepAfter" : "linear", stroke: color },
    ...{ dot: false, activeDot: false, isAnimationActive: false },
  });
  const weight = series.faint ? { strokeWidth: 1, strokeOpacity: 0.75 } : { strokeWidth: 2 };
  const { solid, dashed } = splitAtPartial(values, slots);
  // An area needs two neighbouring points, so one that stands alone is drawn as a bar.
  const bars = slots.flatMap(({ x, partial }, index) =>
    extents?.[index] && (kind === "bar" || isIsolated(values, index))
      ? [{ x, y: extents[index], color, partial }]
      : [],
  );

  return (
    <>
      {band && <Area {...mark(band)} stroke="none" fill={color} fillOpacity={0.15} />}
      {previous && (
        <Line {...mark(previous)} strokeWidth={1.5} strokeOpacity={0.7} strokeDasharray={DOTTED} />
      )}
      {bars.length > 0 && <Bars bars={bars} />}
      {kind === "area" && extents && <Area {...mark(extents)} fill={color} fillOpacity={0.55} />}
      {!extents && <Line {...mark(solid)} {...weight} strokeDasharray={series.dashed ? DASHED : undefined} />}
      {!extents && slots.some(({ partial }) => partial) && (
        <Line {...mark(dashed)} {...weight} strokeDasharray={DASHED} />
      )}
      {!extents && (
        <ZIndexLayer zIndex={DefaultZIndexes.scatter}>
          <Points {...props} />
        </ZIndexLayer>
      )}
    </>
  );
}
