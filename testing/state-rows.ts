import { stateFromPriors } from "@/lib/state/priors";
import { playerId } from "./game-rows";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A row of the game's states: chapter 1's priors, with some sections replaced. */
export function stateRow(player: number, sections: object = {}, updatedDaysAgo = 0) {
  return {
    user_id: playerId(player),
    state_json: { ...stateFromPriors(1, 0), ...sections },
    updated_at: daysAgo(updatedDaysAgo),
  };
}
