import type { Dice } from "@/lib/demo/dice";
import { type Player, usualTime } from "@/lib/demo/player";
import { SESSION_LIFT } from "@/lib/demo/story";
import { DAY_MS, HOUR_MS, SECOND_MS } from "@/lib/time/units";

/** The session to which the player's next message belongs. */
export function currentSession(dice: Dice, { session, traits }: Player, treated: boolean): Player["session"] {
  if (session.left > 0) return session;
  const usual = traits.sessionLength * (treated ? (traits.lift ?? SESSION_LIFT) : 1);
  return { left: Math.ceil(usual * (0.35 + dice.exponential(0.6))), quarrel: dice.chance(traits.temper) };
}

/** When a player who wrote at `at` writes again, if ever. */
export function nextMessageAt(dice: Dice, { session, traits }: Player, at: number): number | null {
  if (session.left > 0) return at + Math.round((8 + dice.exponential(17)) * SECOND_MS);
  const day = Math.floor(at / DAY_MS + dice.exponential(traits.daysBetweenSessions));
  const usual = usualTime(dice, traits, day);
  const next = usual > at + HOUR_MS ? usual : usual + DAY_MS;
  return next < traits.quitsAt ? next : null;
}
