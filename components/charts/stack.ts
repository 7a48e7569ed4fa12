import type { Series } from "@/components/charts/types";
import type { Interval } from "@/lib/stats/estimate";

/** Where each value begins and ends when the series lie on one another. Negative values stack downward. */
export function stack(series: Pick<Series, "values">[]): (Interval | null)[][] {
  const above: number[] = [];
  const below: number[] = [];
  return series.map(({ values }) =>
    values.map((value, index) => {
      if (value === null) return null;
      const totals = value < 0 ? below : above;
      const base = totals[index] ?? 0;
      totals[index] = base + value;
      return [base, base + value];
    }),
  );
}
