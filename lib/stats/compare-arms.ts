import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { type Sequence, sequentialInterval } from "@/lib/stats/confidence-sequence";
import type { Interval } from "@/lib/stats/estimate";
import type { ArmEstimate } from "@/lib/stats/measure";

type Measured = Extract<ArmEstimate, { status: "measured" }>;

/** A treatment arm against control. `difference` is treatment less control, and `relative` a share of control. */
export type Comparison = {
  control: number | null;
  treatment: number | null;
  /** In both arms together. */
  players: number;
  relative: { difference: number; interval: Interval | null } | null;
} & (
  | { difference: number; interval: Interval; p: number; chanceToBeat: number; reason: null }
  | { difference: number | null; interval: null; p: null; chanceToBeat: null; reason: string }
);

/** Welch's two-sided test, which is valid only for one look planned in advance. */
function fixedHorizonP(control: Measured, treatment: Measured): number {
  const variance = control.variance + treatment.variance;
  const freedom =
    variance ** 2 /
    (control.variance ** 2 / (control.players - 1) + treatment.variance ** 2 / (treatment.players - 1));
  return 2 * tCdf(-Math.abs(treatment.value - control.value) / Math.sqrt(variance), freedom);
}

function relativeChange(control: Measured, treatment: Measured, sequence: Sequence): Comparison["relative"] {
  if (control.value <= 0) return null;
  const ratio = treatment.value / control.value;
  const variance = (treatment.variance + ratio ** 2 * control.variance) / control.value ** 2;
  const players = control.players + treatment.players;
  // Where control may be zero, the ratio's true interval has no bound (Fieller, 1954), however narrow this one is.
  const [lowestControl] = sequentialInterval(control.value, control.variance, players, sequence);
  if (lowestControl <= 0) return { difference: ratio - 1, interval: null };
  return { difference: ratio - 1, interval: sequentialInterval(ratio - 1, variance, players, sequence) };
}

export function compareArms(control: ArmEstimate, treatment: ArmEstimate, sequence: Sequence): Comparison {
  const players = control.players + treatment.players;
  const values = { control: control.value, treatment: treatment.value, players };
  const withoutInterval = (reason: string): Comparison => {
    const difference =
      control.value === null || treatment.value === null ? null : treatment.value - control.value;
    const relative =
      difference !== null && control.value
        ? { difference: difference / control.value, interval: null }
        : null;
    return { ...values, difference, relative, interval: null, p: null, chanceToBeat: null, reason };
  };
  if (control.status !== "measured") return withoutInterval(`Not enough data: control ${control.reason}`);
  if (treatment.status !== "measured")
    return withoutInterval(`Not enough data: treatment ${treatment.reason}`);

  const variance = control.variance + treatment.variance;
  if (variance === 0) return withoutInterval("no variance");
  const difference = treatment.value - control.value;
  return {
    ...values,
    difference,
    relative: relativeChange(control, treatment, sequence),
    interval: sequentialInterval(difference, variance, players, sequence),
    p: fixedHorizonP(control, treatment),
    chanceToBeat: normalCdf(difference, 0, Math.sqrt(variance)),
    reason: null,
  };
}
