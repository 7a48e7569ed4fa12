export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** To the four decimals that the game stores. Adding 0 turns −0, which JSON lacks, into 0. */
export function stored(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}

/** Moves `value` a share of the way to `target`. */
export function toward(value: number, target: number, share: number): number {
  return stored(value + share * (target - value));
}
