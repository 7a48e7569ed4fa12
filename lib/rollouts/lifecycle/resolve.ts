import { CONTROL_COHORT } from "@/lib/game";
import { type Arm, controlFirst, equalArms, RECENT_PLAYERS, type Rollout } from "@/lib/rollouts/rollout";

export type StoredRollout = Omit<Rollout, "arms">;

/** A cohort that was some player's first in a phase, with the earliest time and entry of that. */
export type SeenCohort = { phase: number; cohort: string; since: number; firstEntry: number };

/** The rollout that stands for assignments which the game made without one. */
function gameRollout(phase: number, startedAt: number): StoredRollout {
  return {
    phase,
    attempt: 1,
    version: 0,
    origin: "game",
    status: "running",
    hypothesis: "",
    salt: `game-phase-${phase}`,
    splits: [],
    eligibility: RECENT_PLAYERS,
    percentage: 0,
    autoRollback: false,
    criteria: null,
    criteriaChangedAt: null,
    released: [],
    startedAt,
    endedAt: null,
    afterEntry: 0,
    lastEntry: null,
  };
}

/** Control is always an arm, since a roll-back needs it. Where the game has assigned nobody to it, none is expected. */
function unstatedArms(seen: SeenCohort[]): Arm[] {
  const arms = equalArms(seen.map(({ cohort }) => cohort).sort());
  const hasControl = arms.some(({ cohort }) => cohort === CONTROL_COHORT);
  return controlFirst(hasControl ? arms : [...arms, { cohort: CONTROL_COHORT, weight: 0 }]);
}

/** Every rollout, the game's own included, by phase and then attempt. */
export function resolveRollouts(stored: StoredRollout[], seen: SeenCohort[]): Rollout[] {
  const unstored = [...new Set(seen.map(({ phase }) => phase))]
    .filter((phase) => !stored.some((rollout) => rollout.phase === phase))
    .map((phase) => gameRollout(phase, Number.POSITIVE_INFINITY));
  return [...stored, ...unstored]
    .sort((a, b) => a.phase - b.phase || a.attempt - b.attempt)
    .map((rollout) => {
      const own = seen.filter(
        ({ phase, firstEntry }) => phase === rollout.phase && firstEntry <= (rollout.lastEntry ?? firstEntry),
      );
      const startedAt =
        rollout.origin === "game" && own.length > 0
          ? Math.min(...own.map(({ since }) => since))
          : rollout.startedAt;
      const version = Math.max(
        rollout.version,
        ...stored.filter(({ phase }) => phase === rollout.phase).map((other) => other.version),
      );
      return { ...rollout, version, startedAt, arms: rollout.splits.at(-1)?.arms ?? unstatedArms(own) };
    });
}
