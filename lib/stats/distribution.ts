/** How often each whole number occurs, the values rising. */
export type Distribution = { values: ArrayLike<number>; counts: ArrayLike<number>; total: number };

/** Values below this are counted in an array, the rare ones above in a map. */
const DENSE_VALUES = 1 << 16;

/** Merges counts of whole numbers from 0 up. It can be used again after each `take`. */
export class DistributionBuilder {
  private readonly dense = new Float64Array(DENSE_VALUES);
  /** One bit for each dense value that has occurred, so that `take` skips the empty stretches. */
  private readonly occurred = new Int32Array(DENSE_VALUES / 32);
  private readonly sparse = new Map<number, number>();

  add(value: number, count: number): void {
    if (value >= DENSE_VALUES) this.sparse.set(value, (this.sparse.get(value) ?? 0) + count);
    else {
      this.dense[value]! += count;
      this.occurred[value >> 5]! |= 1 << (value & 31);
    }
  }

  addAll({ values, counts }: Distribution): void {
    for (let index = 0; index < values.length; index++) this.add(values[index]!, counts[index]!);
  }

  take(): Distribution {
    const { dense, occurred, sparse } = this;
    const [values, counts]: [number[], number[]] = [[], []];
    for (let word = 0; word < occurred.length; word++) {
      for (let bits = occurred[word]!; bits !== 0; bits &= bits - 1) {
        const value = 32 * word + 31 - Math.clz32(bits & -bits);
        values.push(value);
        counts.push(dense[value]!);
        dense[value] = 0;
      }
    }
    for (const value of new Float64Array(sparse.keys()).sort()) {
      values.push(value);
      counts.push(sparse.get(value)!);
    }
    occurred.fill(0);
    sparse.clear();
    return { values, counts, total: counts.reduce((sum, count) => sum + count, 0) };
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
