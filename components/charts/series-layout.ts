import { stack } from "@/components/charts/stack";
import type { Series } from "@/components/charts/types";
import type { Interval } from "@/lib/stats/estimate";

/** A position on the horizontal axis: an instant, or a stretch whose value is drawn at its middle. */
export type Slot = { x: Interval; partial?: boolean; href?: string };

/** Areas and bars carry the `extents` that stacking gave them. */
export type PlacedSeries = Series & { extents?: (Interval | null)[] };

export function placeSeries(series: Series[]): PlacedSeries[] {
  return series.map((one) => {
    if (one.kind !== "area" && one.kind !== "bar") return one;
    const alike = series.filter(({ kind }) => kind === one.kind);
    return { ...one, extents: stack(alike)[alike.indexOf(one)] };
  });
}

/** Every height that the series reach at the given positions. */
export function heightsOf(series: PlacedSeries[], indexes: number[]): (number | null | undefined)[] {
  return series.flatMap(({ values, band, previous, extents }) =>
    indexes.flatMap((index) => [
      values[index],
      previous?.[index],
      ...(band?.[index] ?? []),
      ...(extents?.[index] ?? []),
    ]),
  );
}

/** A line's values cut in two: the solid part, and the dashed stretches that touch a partial slot. */
export function splitAtPartial(
  values: Series["values"],
  slots: Slot[],
): Record<"solid" | "dashed", Series["values"]> {
  const nearPartial = (index: number): boolean => [-1, 0, 1].some((step) => slots[index + step]?.partial);
  return {
    solid: values.map((value, index) => (slots[index]?.partial ? null : value)),
    dashed: values.map((value, index) => (nearPartial(index) ? value : null)),
  };
}

/** A value between two gaps, which no line would show. */
export function isIsolated(values: Series["values"], index: number): boolean {
  return (values[index - 1] ?? null) === null && (values[index + 1] ?? null) === null;
}
