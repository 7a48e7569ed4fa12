import { diceFor } from "@/lib/demo/dice";
import { newPlayer, type Player } from "@/lib/demo/player";
import { DAILY_ARRIVALS, LAUNCH_ARRIVALS, TESTERS } from "@/lib/demo/story";
import type { Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

const TESTING_DAYS = 20;

function arrivalsOn(day: number): Player[] {
  if (day === TESTERS.day) {
    const quitsAt = (day + TESTING_DAYS) * DAY_MS;
    return Array.from({ length: TESTERS.players }, (_, ordinal) => newPlayer(day, ordinal)).map((tester) => ({
      ...tester,
      traits: { ...tester.traits, quitsAt },
    }));
  }
  if (day < 0) return [];
  const length = LAUNCH_ARRIVALS[day] ?? Math.round(diceFor(`day:${day}`).normal(DAILY_ARRIVALS, 3));
  return Array.from({ length }, (_, ordinal) => newPlayer(day, ordinal));
}

/** The players whose first message falls in the span. */
export function arrivals({ start, end }: Span): Player[] {
  const players: Player[] = [];
  for (let day = Math.floor(start / DAY_MS); day * DAY_MS < end; day++) players.push(...arrivalsOn(day));
  return players.filter(({ nextAt }) => nextAt !== null && nextAt >= start && nextAt < end);
}
