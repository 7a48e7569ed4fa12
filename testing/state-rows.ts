import { stateFromPriors } from "@/lib/state/priors";
import { daysAgo, playerId } from "./game-rows";

/** A row of the game's states: chapter 1's priors, with some sections replaced. */
export function stateRow(player: number, sections: object = {}, updatedDaysAgo = 0) {
  return {
    user_id: playerId(player),
    state_json: { ...stateFromPriors(1, 0), ...sections },
    updated_at: daysAgo(updatedDaysAgo),
  };
}
