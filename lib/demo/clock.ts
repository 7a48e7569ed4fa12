import { HISTORY } from "@/lib/demo/story";
import { DAY_MS } from "@/lib/time/units";

export type DemoClock = { launchedAt: number; playedUntil: number };

/** Enough to fill the default range. */
const LONGEST_CATCH_UP = 29 * DAY_MS;

export function clockAtLaunch(now: number): DemoClock {
  return { launchedAt: Math.floor(now / DAY_MS) * DAY_MS - HISTORY, playedUntil: 0 };
}

export function lagOf({ launchedAt, playedUntil }: DemoClock, now: number): number {
  return now - launchedAt - playedUntil;
}

/** After a long absence the game has stood still for a while: whole days, so players keep their hours. */
export function skipAbsence(clock: DemoClock, now: number): DemoClock {
  const days = Math.max(0, Math.floor((lagOf(clock, now) - LONGEST_CATCH_UP) / DAY_MS));
  return { ...clock, launchedAt: clock.launchedAt + days * DAY_MS };
}
