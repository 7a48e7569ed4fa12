/** Builds a record with one entry for each key. */
export function recordOf<Key extends PropertyKey, Value>(
  keys: readonly Key[],
  valueFor: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, index) => [key, valueFor(key, index)])) as Record<Key, Value>;
}

/** Adds records of numbers to `start`, key by key. */
export function addRecords<Sums extends Record<string, number>>(start: Sums, all: readonly Sums[]): Sums {
  return recordOf(Object.keys(start), (key) =>
    all.reduce((sum, each) => sum + each[key]!, start[key]!),
  ) as Sums;
}
