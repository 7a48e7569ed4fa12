import { plural } from "@/lib/format";
import type { Measurements, Needed } from "@/lib/rollouts/results";
import { sequenceWidth } from "@/lib/stats/confidence-sequence";
import type { Interval } from "@/lib/stats/estimate";
import { playersToClear } from "@/lib/stats/sample-size";

const PACE_DAYS = 7;

/** Day 7 ends on the eighth day. */
export const RETENTION_LAG_DAYS = 8;

/** The projection takes the difference seen so far at its word, so it is as likely to be early as late. */
const EVEN_ODDS = 0.5;

/** The median of the last week's whole days, so that the burst of a start or a ramp is not taken for traffic. */
function dailyEnrolment(enrolled: number[]): number {
  const wholeDays = enrolled.slice(0, -1);
  const gains = wholeDays.slice(1).map((total, day) => total - wholeDays[day]!);
  const recent = gains.slice(-PACE_DAYS).sort((a, b) => a - b);
  return recent[Math.floor((recent.length - 1) / 2)] ?? 0;
}

/** To two digits, since a projection is no better than that. */
export function roundUp(count: number): number {
  const step = 10 ** Math.max(0, String(count).length - 2);
  return Math.ceil(count / step) * step;
}

type Undecided = {
  treatment: string;
  value: number;
  interval: Interval;
  limit: number;
  /** Those whom the outcome counts so far, and the days it takes before it counts a new one. */
  players: number;
  lagDays: number;
};

/** Null when the difference lies so near the limit that no sample would settle it. */
export function stillNeeded(
  { treatment, value, interval, limit, players, lagDays }: Undecided,
  { arms, sequence }: Pick<Measurements, "arms" | "sequence">,
  isEnrolling: boolean,
): Needed | null {
  const deviation = ((interval[1] - value) / sequenceWidth(players, sequence)) * Math.sqrt(players);
  const enough = playersToClear({ deviation, gap: Math.abs(value - limit) }, sequence, EVEN_ODDS);
  if (enough.players === null) return null;

  const [control, treated] = [arms[0]!, arms.find((arm) => arm.cohort === treatment)!];
  const enrolled = control.enrolled.map((count, day) => count + treated.enrolled[day]!);
  const waiting = lagDays === 0 ? 0 : enrolled.at(-1)! - (enrolled.at(-1 - lagDays) ?? 0);
  const more = Math.max(1, enough.players - players);
  const pace = isEnrolling ? dailyEnrolment(enrolled) : 0;
  if (more <= waiting) return { players: roundUp(more), days: lagDays };
  return { players: roundUp(more), days: pace > 0 ? Math.ceil((more - waiting) / pace) + lagDays : null };
}

/** Nobody waits for a decision that is further off than this. */
export const OUT_OF_REACH_DAYS = 180;

export function describeDays(days: number): string {
  if (days <= OUT_OF_REACH_DAYS) return plural(days, "day");
  return days < 730 ? plural(Math.round(days / 30.4), "month") : plural(Math.round(days / 365), "year");
}

/** `assumed` is the change from control that the count rests on. */
export function describeNeeded({ players, days }: Needed, assumed: string): string {
  const pace =
    days === null ? "and hardly any are enrolling" : `which takes about ${describeDays(days)} at this pace`;
  return `needs about ${plural(players, "more player")} if its change stays at ${assumed}, ${pace}`;
}
