import { DAY, HISTORY } from "@/lib/demo/story";

export type DemoClock = { launchedAt: number; playedUntil: number };

/** Enough to fill the default range. */
export const LONGEST_CATCH_UP = 29 * DAY;

export function clockAtLaunch(now: number): DemoClock {
  return { launchedAt: Math.floor(now / DAY) * DAY - HISTORY, playedUntil: 0 };
}

export function lagOf({ launchedAt, playedUntil }: DemoClock, now: number): number {
  return now - launchedAt - playedUntil;
}

/** After a long absence the game has stood still for a while: whole days, so players keep their hours. */
export function skipAbsence(clock: DemoClock, now: number): DemoClock {
  const days = Math.max(0, Math.floor((lagOf(clock, now) - LONGEST_CATCH_UP) / DAY));
  return { ...clock, launchedAt: clock.launchedAt + days * DAY };
}
