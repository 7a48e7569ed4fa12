export type Interval = [low: number, high: number];

/** A figure, or the reason why there is none. An estimate can also lack just its interval. */
export type Estimate =
  | { value: number; interval: Interval; reason?: undefined }
  | { value: number; interval: null; reason: string }
  | { value: null; interval: null; reason: string };

export function noEstimate(reason: string): Estimate {
  return { value: null, interval: null, reason };
}

/** Intervals treat the player as the unit, and mean little below this many. */
export const MIN_PLAYERS = 30;

export function tooFewPlayers(players: number): string {
  return `needs ${MIN_PLAYERS} players, has ${players}`;
}
