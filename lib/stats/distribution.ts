/** How often each whole number occurs, the values rising. */
export type Distribution = { values: Float64Array; counts: Float64Array; total: number };

/** Values below this are counted in an array, the rare ones above in a map. */
const DENSE_VALUES = 1 << 17;

/** Merges counts of whole numbers from 0 up. It can be used again after each `take`. */
export class DistributionBuilder {
  private readonly dense = new Float64Array(DENSE_VALUES);
  private readonly sparse = new Map<number, number>();
  private seen: number[] = [];

  add(value: number, count: number): void {
    if (value < DENSE_VALUES) {
      if (this.dense[value] === 0) this.seen.push(value);
      this.dense[value]! += count;
    } else {
      if (!this.sparse.has(value)) this.seen.push(value);
      this.sparse.set(value, (this.sparse.get(value) ?? 0) + count);
    }
  }

  take(): Distribution {
    const values = new Float64Array(this.seen).sort();
    const counts = new Float64Array(values.length);
    let total = 0;
    for (let index = 0; index < values.length; index++) {
      const value = values[index]!;
      counts[index] = value < DENSE_VALUES ? this.dense[value]! : this.sparse.get(value)!;
      if (value < DENSE_VALUES) this.dense[value] = 0;
      total += counts[index]!;
    }
    this.seen = [];
    this.sparse.clear();
    return { values, counts, total };
  }
}

/** The nearest-rank percentile, as Postgres's `percentile_disc` finds it. */
export function percentile({ values, counts, total }: Distribution, share: number): number | null {
  let rank = Math.max(1, Math.ceil(share * total));
  for (let index = 0; index < values.length; index++) {
    rank -= counts[index]!;
    if (rank <= 0) return values[index]!;
  }
  return null;
}

/** How many values are at least `least` and below `below`. */
export function countBetween({ values, counts }: Distribution, least: number, below: number): number {
  let count = 0;
  for (let index = 0; index < values.length && values[index]! < below; index++) {
    if (values[index]! >= least) count += counts[index]!;
  }
  return count;
}
