import { type Dice, diceFor } from "@/lib/demo/dice";
import { clamp } from "@/lib/demo/numbers";
import { PHASE_2, WITHDRAWN_STAY } from "@/lib/demo/story";
import { type Chapter, CONTROL_COHORT, STATE_METRICS, type StateMetric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { ENGAGEMENT_PATTERNS } from "@/lib/state/vocabulary";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";

export type Scores = Record<StateMetric, number>;

/** The truth about a player, which neither scorer sees. */
export type Traits = {
  /** How well their messages serve each metric, on 0–1. */
  affinity: Scores;
  /** How far the Bayesian scorer misreads their way of writing. */
  misread: Scores;
  /** The chance that a session turns into a quarrel. */
  temper: number;
  /** The chance of a skip that suits them. */
  patience: number;
  /** Indexes into the vocabularies. */
  pattern: number;
  vice: number;
  sessionLength: number;
  daysBetweenSessions: number;
  usualHour: number;
  quitsAt: number;
  /** The cohort that the game gives them in their first session after `from`. */
  enrolment: { cohort: string; from: number } | null;
  /** What a Bayesian cohort does to the length of their sessions, if not the usual. */
  lift?: number;
};

/** What the game itself keeps of a player, apart from the Bayesian state. */
export type Player = {
  userId: string;
  traits: Traits;
  scores: Scores;
  chapter: Chapter;
  totalMessages: number;
  messagesInChapter: number;
  session: { left: number; quarrel: boolean };
  /** When they next write. Null once they have quit. */
  nextAt: number | null;
};

/** Unlike the Bayesian priors, which is why the scorers differ at first. */
const STARTING_SCORE = 53;

/** In the order of the engagement patterns. */
const HABITS = [
  { share: 0.52, sessionLength: 9, daysBetweenSessions: 1.1 },
  { share: 0.14, sessionLength: 13, daysBetweenSessions: 0.5 },
  { share: 0.18, sessionLength: 5, daysBetweenSessions: 2.6 },
  { share: 0.16, sessionLength: 8, daysBetweenSessions: 2.2 },
] as const;

const VICE_POPULARITY = [4, 3, 1, 3, 4, 2, 6, 4];

function drawEnrolment(dice: Dice): Traits["enrolment"] {
  if (!dice.chance(PHASE_2.share)) return null;
  return {
    cohort: dice.chance(0.5) ? CONTROL_COHORT : PHASE_2.cohort,
    from: PHASE_2.start + PHASE_2.ramp * dice.uniform(),
  };
}

function drawTraits(dice: Dice, day: number): Traits {
  const pattern = dice.choose(HABITS.map(({ share }) => share));
  const habit = HABITS[pattern] ?? HABITS[0];
  const stay = ENGAGEMENT_PATTERNS[pattern] === "withdrawn" ? WITHDRAWN_STAY : 1;
  const warmth = dice.normal(0.6, 0.08);
  const sarcasm = dice.chance(0.025) ? dice.normal(-0.11, 0.03) : dice.normal(0.008, 0.021);
  return {
    affinity: recordOf(STATE_METRICS, () => dice.normal(warmth, 0.05)),
    misread: recordOf(STATE_METRICS, () => dice.normal(sarcasm, 0.018)),
    temper: clamp(dice.exponential(0.13), 0, 0.6),
    patience: clamp(dice.normal(0.23, 0.13), 0.02, 0.6),
    pattern,
    vice: dice.choose(VICE_POPULARITY),
    sessionLength: habit.sessionLength * Math.exp(dice.normal(0, 0.25)),
    daysBetweenSessions: habit.daysBetweenSessions,
    usualHour: dice.chance(0.7) ? dice.normal(20, 3) : dice.normal(9, 4),
    quitsAt: (day + 1 + dice.exponential(dice.chance(0.3) ? 1.5 : 42 * stay)) * DAY_MS,
    enrolment: drawEnrolment(dice),
  };
}

/** A time on `day` near the player's usual hour. */
export function usualTime(dice: Dice, { usualHour }: Traits, day: number): number {
  return day * DAY_MS + (Math.round((dice.normal(usualHour, 2) + 48) * HOUR_MS) % DAY_MS);
}

/** The `ordinal`th player to arrive on `day`, before their first message. */
export function newPlayer(day: number, ordinal: number): Player & { nextAt: number } {
  const dice = diceFor(`player:${day}:${ordinal}`);
  const traits = drawTraits(dice, day);
  return {
    userId: dice.id,
    traits,
    scores: recordOf(STATE_METRICS, () => STARTING_SCORE),
    chapter: 1,
    totalMessages: 0,
    messagesInChapter: 0,
    session: { left: 0, quarrel: false },
    nextAt: usualTime(dice, traits, day),
  };
}
