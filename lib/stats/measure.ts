/** One arm's figure with its sampling variance, or why it has none. */
export type ArmEstimate =
  | { status: "measured"; value: number; variance: number; players: number }
  | { status: "imprecise"; value: number; players: number; reason: string }
  | { status: "absent"; value: null; players: number; reason: string };

export function noMeasure(reason: string, players = 0): ArmEstimate {
  return { status: "absent", value: null, players, reason };
}

/** Subtracting sums of squares leaves this much of them as rounding noise. */
const ROUNDING_NOISE = 1e-10;

/** A difference of sums of squares of about this `size`, with pure rounding noise taken as zero. */
export function beyondNoise(difference: number, size: number): number {
  return difference > ROUNDING_NOISE * size ? difference : 0;
}
