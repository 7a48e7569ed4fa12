import { sum } from "d3-array";
import { isGate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import type { Arm } from "@/lib/rollouts/rollout";

const USUAL_DAYS = 28;

/** Tuned to fewer, the interval would be wide at any size at which it can decide something. */
const FEWEST_PLANNED = 200;

/** The gate's minimum duration, which the interval is tuned to. */
export function plannedDays(phase: number, limits: Limits): number {
  return (isGate(phase) && limits[`gate${phase}Days`]) || USUAL_DAYS;
}

/** Those of the `expected` players whom one comparison holds: control and an average treatment. */
export function plannedSample(expected: number, arms: Arm[]): number {
  const [control = 0, ...treatments] = arms.map(({ weight }) => weight / 100);
  const share = control + sum(treatments) / Math.max(1, treatments.length);
  return Math.max(FEWEST_PLANNED, Math.round(expected * share));
}
