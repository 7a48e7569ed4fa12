import type { Reading } from "@/lib/alerts/alert";
import type { Rollout } from "@/lib/rollouts/rollout";

/** Names the live rollouts that a critical reading rolls back: of those that opted in, its own, or all if it has none. */
export function withRollbacks(reading: Reading, live: Pick<Rollout, "phase" | "autoRollback">[]): Reading {
  if (reading.level !== "critical" || reading.state !== "firing") return reading;
  const rollsBack = live
    .filter(({ phase, autoRollback }) => autoRollback && phase === (reading.phase ?? phase))
    .map(({ phase }) => phase);
  const notes = rollsBack.map((phase) => ` Phase ${phase} is set to roll itself back.`);
  return { ...reading, rollsBack, detail: reading.detail + notes.join("") };
}
