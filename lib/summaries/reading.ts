/** Readings are kept in whole hundredths, the log's own precision, so that every sum of them is exact. */
export const SCALE = 100;
export const MAX_SCORE = 100;

export const EXCLUSIONS = ["missing", "notANumber", "outOfRange"] as const;
export type Exclusion = (typeof EXCLUSIONS)[number];

/** Hundredths of a point or millisecond. A negative reading is unusable, and stands for its exclusion. */
export type Reading = number;

/** Of two unusable scores, the lesser gives the cause. */
export const EXCLUDED: Record<Exclusion, Reading> = { missing: -3, notANumber: -2, outOfRange: -1 };

export const MAX_LATENCY_MS = 1e9;

function read(text: string | null, most: number): Reading {
  if (text === null) return EXCLUDED.missing;
  const value = Number(text);
  if (Number.isNaN(value)) return EXCLUDED.notANumber;
  return value < 0 || value > most ? EXCLUDED.outOfRange : Math.round(value * SCALE);
}

export function readScore(text: string | null): Reading {
  return read(text, MAX_SCORE);
}

export function readLatency(text: string | null): Reading {
  return read(text, MAX_LATENCY_MS);
}

export function toUnits(reading: Reading): number | null {
  return reading < 0 ? null : reading / SCALE;
}

/** The least reading that is not below `units`, which may carry a rounding error of its own. */
export function leastReading(units: number): Reading {
  return Math.ceil(units * SCALE - 1e-6);
}
