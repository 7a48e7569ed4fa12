import type { Limits } from "@/lib/gates/limits";
import type { Baseline } from "@/lib/rollouts/baseline";
import type { Design } from "@/lib/rollouts/inputs";
import { RETENTION_LAG_DAYS, roundUp } from "@/lib/rollouts/needed";
import { GUARDRAILS, type Guardrail } from "@/lib/rollouts/results";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { playersToClear } from "@/lib/stats/sample-size";

export const PLANNED_POWER = 0.8;

/** Eligible players who are free or whom another phase holds, and the new players that a day brings. */
export type Traffic = { free: number; held: number; arrivalsPerDay: number };

/** Players over all arms. No days: too few arrive to get there. */
export type Need = { name: Guardrail; baseline: number | null } & (
  | { players: number; days: number | null; reason?: undefined }
  | { players: null; days: null; reason: string }
);

export type Plan = Traffic & { atStart: number; perDay: number; needs: Need[] };

/** What it takes to show each guardrail within its margin, if the arms are in truth alike. */
export function planRollout(
  { arms, percentage }: Design,
  traffic: Traffic,
  baseline: Baseline,
  limits: Limits,
): Plan {
  const [atStart, perDay] = [(traffic.free * percentage) / 100, (traffic.arrivalsPerDay * percentage) / 100];
  const [control, ...treatments] = arms.map(({ weight }) => weight / 100);
  const smallest = Math.min(...treatments);
  const compared = control! + smallest;

  const needs = GUARDRAILS.map((name): Need => {
    const measure = baseline[name];
    const unknown = (reason: string): Need => ({
      name,
      baseline: measure.value,
      players: null,
      days: null,
      reason,
    });
    if (measure.status !== "measured") return unknown(`the log holds too little: it ${measure.reason}`);
    if (measure.variance === 0) return unknown("no variance in the log so far");

    const isRetention = name === "retention_d7";
    const effect = {
      deviation: Math.sqrt(measure.variance * measure.players * compared * (1 / control! + 1 / smallest)),
      gap: isRetention ? limits.retentionMargin : limits.sessionMargin * measure.value,
    };
    const enough = playersToClear(
      effect,
      sequenceFor(limits.plannedSample, treatments.length),
      PLANNED_POWER,
    );
    if (enough.players === null) return unknown(enough.reason);
    const players = roundUp(Math.ceil(enough.players / compared));
    const enrolling = players <= atStart ? 0 : Math.ceil((players - atStart) / perDay);
    const days = Number.isFinite(enrolling)
      ? enrolling + (isRetention ? RETENTION_LAG_DAYS : baseline.days)
      : null;
    return { name, baseline: measure.value, players, days };
  });
  return { ...traffic, atStart: Math.round(atStart), perDay, needs };
}
