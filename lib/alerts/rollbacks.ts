import type { Alert, AlertCondition, Evaluation } from "@/lib/alerts/alert";
import { plural } from "@/lib/format";
import { type Rollout, rolloutHref } from "@/lib/rollouts/rollout";

/** Whether a condition rolls back a phase that opted in: a critical one of its own, or of no rollout at all. */
export function rollsBack(condition: AlertCondition, phase: number): boolean {
  return (
    condition.level === "critical" && condition.mayRollBack !== false && phase === (condition.phase ?? phase)
  );
}

export function rollbackCause({ title }: Pick<AlertCondition, "title">): string {
  return `Critical alert: ${title}`;
}

/** Names the live rollouts that a firing reading rolls back. */
export function withRollbacks(
  reading: Evaluation,
  live: Pick<Rollout, "phase" | "autoRollback">[],
): Evaluation {
  if (reading.level !== "critical" || reading.state !== "firing") return reading;
  const phases = live
    .filter(({ phase, autoRollback }) => autoRollback && rollsBack(reading, phase))
    .map(({ phase }) => phase);
  const notes = phases.map((phase) => ` Phase ${phase} is set to roll itself back.`);
  return { ...reading, rollsBack: phases, detail: reading.detail + notes.join("") };
}

export type OneOffAlert = Omit<Alert, "id" | "firedAt" | "recoveredAt" | "limitChanged">;

export function rollbackEvent({ phase, attempt }: Rollout, cause: string, players: number): OneOffAlert {
  return {
    condition: `phase-${phase}.${attempt}:rolled-back`,
    level: "critical",
    title: `Phase ${phase} was rolled back automatically`,
    detail: `${plural(players, "player")} returned to control. ${cause}.`,
    href: rolloutHref(phase),
    recovery: "The rollout has ended.",
  };
}
