import { STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import {
  ENGAGEMENT_PATTERNS,
  MOODS,
  PLAYER_EMOTIONS,
  SURPRISE_TIERS,
  TIMINGS,
  VICES,
} from "@/lib/state/vocabulary";

/** Raise this with any change to the columns or their meaning, and the next sync reads every document again. */
export const STATE_FORMAT = 2;

function named<Prefix extends string, Name extends string | number>(
  prefix: Prefix,
  names: readonly Name[],
): `${Prefix}.${Name}`[] {
  return names.map((name) => `${prefix}.${name}` as const);
}

/** Each set adds up to 1, in the order of its vocabulary. */
export const SHARE_COLUMNS = {
  mood: named("mood", MOODS),
  pattern: named("pattern", ENGAGEMENT_PATTERNS),
  timing: named("timing", TIMINGS),
  vice: named("vice", VICES),
  emotion: named("emotion", PLAYER_EMOTIONS),
};

/** NaN where the document has no usable value. A metric's own column is its posterior mean, on 0–100. */
const EXACT = [
  ...STATE_METRICS,
  "composite",
  "skip",
  "acuteStress",
  "chronicStress",
  "tension",
  "negativeShare",
  "totalMessages",
  "updatedAt",
] as const;

/** Only ever averaged or counted against a level, so seven digits do. NaN likewise. */
const ROUGH = [
  ...Object.values(SHARE_COLUMNS).flat(),
  ...named("alpha", STATE_METRICS),
  ...named("beta", STATE_METRICS),
  ...named("sd", STATE_METRICS),
  "bytes",
] as const;

/** Flags, counts, and positions in a list of `GROUPS`. */
const SMALL = [
  "present",
  "archived",
  "damaged",
  "newerSchema",
  "highTension",
  "overSafetyLimit",
  "chapter",
  "mood",
  "pattern",
  "timing",
  "vice",
  "emotion",
  ...named("tier", SURPRISE_TIERS),
] as const;

/** Every player's state in brief, as arrays indexed by player key. A slot means nothing unless `present` is 1. */
export type StateColumns = Record<(typeof EXACT)[number], Float64Array> &
  Record<(typeof ROUGH)[number], Float32Array> &
  Record<(typeof SMALL)[number], Uint8Array>;

export type ColumnName = keyof StateColumns;

export type StateSummary = Record<ColumnName, number>;

export const PACKED_BYTES: number = 8 * EXACT.length + 4 * ROUGH.length + SMALL.length;

/** Columns with room for `slots` players, holding what `earlier` held. */
export function stateColumns(slots: number, earlier?: StateColumns): StateColumns {
  const columns = {
    ...recordOf(EXACT, () => new Float64Array(slots)),
    ...recordOf(ROUGH, () => new Float32Array(slots)),
    ...recordOf(SMALL, () => new Uint8Array(slots)),
  };
  if (earlier) for (const name of [...EXACT, ...ROUGH, ...SMALL]) columns[name].set(earlier[name]);
  return columns;
}

export function packSummary(summary: StateSummary): Uint8Array {
  const view = new DataView(new ArrayBuffer(PACKED_BYTES));
  let at = 0;
  for (let index = 0; index < EXACT.length; index++, at += 8) view.setFloat64(at, summary[EXACT[index]!]);
  for (let index = 0; index < ROUGH.length; index++, at += 4) view.setFloat32(at, summary[ROUGH[index]!]);
  for (const name of SMALL) view.setUint8(at++, summary[name]);
  return new Uint8Array(view.buffer);
}

/** Writes packed summaries, laid end to end, into the slots that `keys` names. */
export function unpackInto(columns: StateColumns, keys: readonly number[], packed: Uint8Array): void {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.byteLength);
  let offset = 0;
  const fill = (names: readonly ColumnName[], width: number, read: (at: number) => number): void => {
    for (const name of names) {
      const column = columns[name];
      for (let row = 0; row < keys.length; row++) column[keys[row]!] = read(row * PACKED_BYTES + offset);
      offset += width;
    }
  };
  fill(EXACT, 8, (at) => view.getFloat64(at));
  fill(ROUGH, 4, (at) => view.getFloat32(at));
  fill(SMALL, 1, (at) => view.getUint8(at));
}
