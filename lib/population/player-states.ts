import type { StateColumns } from "@/lib/population/columns";
import { type Roster, standingOf } from "@/lib/population/roster";

/** Player keys. */
export type Keys = ArrayLike<number>;

export type PlayerStates = Roster & { columns: StateColumns };

export function keysWhere(keys: Keys, test: (key: number) => unknown): Int32Array {
  const kept = new Int32Array(keys.length);
  let count = 0;
  for (let index = 0; index < keys.length; index++) if (test(keys[index]!)) kept[count++] = keys[index]!;
  return kept.subarray(0, count);
}

/** The positions in a column that hold `least` or more. */
export function keysFrom(column: ArrayLike<number>, least: number): Int32Array {
  const keys = new Int32Array(column.length);
  let count = 0;
  for (let key = 0; key < column.length; key++) if (column[key]! >= least) keys[count++] = key;
  return keys.subarray(0, count);
}

export function keysWithState({ present }: StateColumns): Int32Array {
  return keysFrom(present, 1);
}

export function maskOf(keys: Keys, slots: number): Uint8Array {
  const mask = new Uint8Array(slots);
  for (let index = 0; index < keys.length; index++) mask[keys[index]!] = 1;
  return mask;
}

export function groupKeys<Name>(keys: Keys, nameOf: (key: number) => Name): Map<Name, number[]> {
  const groups = new Map<Name, number[]>();
  for (let index = 0; index < keys.length; index++) {
    const name = nameOf(keys[index]!);
    const group = groups.get(name);
    if (group) group.push(keys[index]!);
    else groups.set(name, [keys[index]!]);
  }
  return groups;
}

/** For each code from 0 to below `codeCount`, the keys that have it in `codes`. */
export function keysByCode(keys: Keys, codes: ArrayLike<number>, codeCount: number): Int32Array[] {
  const sizes = new Int32Array(codeCount);
  for (let index = 0; index < keys.length; index++) sizes[codes[keys[index]!]!]!++;
  const groups = Array.from(sizes, (size) => new Int32Array(size));
  for (let index = keys.length - 1; index >= 0; index--) {
    const code = codes[keys[index]!]!;
    groups[code]![--sizes[code]!] = keys[index]!;
  }
  return groups;
}

/** Those who are in this chapter and cohort at present. */
export function presentlyIn(
  states: PlayerStates,
  keys: Keys,
  { chapter, cohort }: { chapter?: number; cohort?: string },
): Int32Array {
  const { present, chapter: chapters } = states.columns;
  return keysWhere(
    keys,
    (key) =>
      (chapter === undefined || (present[key] && chapters[key] === chapter)) &&
      (cohort === undefined || standingOf(states, key).cohort === cohort),
  );
}
