import type { StateColumns } from "@/lib/population/columns";

/** Player keys. */
export type Keys = ArrayLike<number>;

/** Everyone with a state or a message, by player key. */
export type Roster = {
  ids: string[];
  /** The present cohort, or "unassigned". */
  cohorts: string[];
  /** Those that occur in `cohorts`, sorted. */
  cohortNames: string[];
  phases: (number | null)[];
  /** Every key, in the order of the ids. */
  inIdOrder: number[];
};

export type PlayerStates = Roster & { columns: StateColumns };

export function keysWhere(keys: Keys, test: (key: number) => unknown): Int32Array {
  const kept = new Int32Array(keys.length);
  let count = 0;
  for (let index = 0; index < keys.length; index++) if (test(keys[index]!)) kept[count++] = keys[index]!;
  return kept.subarray(0, count);
}

export function keysWithState({ present }: StateColumns): Int32Array {
  const keys = new Int32Array(present.length);
  let count = 0;
  for (let key = 0; key < present.length; key++) if (present[key]) keys[count++] = key;
  return keys.subarray(0, count);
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

/** Those who are in this chapter and cohort at present. */
export function presentlyIn(
  { columns, cohorts }: PlayerStates,
  keys: Keys,
  { chapter, cohort }: { chapter?: number; cohort?: string },
): Int32Array {
  const { present, chapter: chapters } = columns;
  return keysWhere(
    keys,
    (key) =>
      (chapter === undefined || (present[key] && chapters[key] === chapter)) &&
      (cohort === undefined || cohorts[key] === cohort),
  );
}
