import { type FormatName, plural } from "@/lib/format";
import { MEASURE_LABELS } from "@/lib/population/labels";
import type { StateMeasure } from "@/lib/population/measures";

// Every outcome, built in or defined at /outcomes, is an entry of one table: a kind, and what that kind asks for.

export const HISTORY_DAYS = 14;
export const MAX_OUTCOME_DAYS = 90;

/** The signals that tell of real skips: 1 or 0 for each reply, or a player's rate. */
export const SKIP_SIGNALS = ["skipped", "skip_rate"];

export type OutcomeDefinition = {
  /** Its key in the JSON. */
  name: string;
  label: string;
  kind: OutcomeKind;
  days?: number;
  measure?: StateMeasure;
  signal?: string;
  better: "higher" | "lower";
};

/**
 * An outcome is the sum of `y` over the sum of `d`, among the members for whom `counts` holds. All is SQL over a row of
 * `sample` in `db/rollouts/sample.ts`. `$tally` and `$earlier` stand for the two aggregates over the member's days,
 * or for their mean of its signal after and before the assignment.
 */
type Terms = {
  y: string;
  d?: string;
  counts?: string;
  tally?: string;
  earlier?: string;
  /** The same outcome before the assignment. */
  earlierY: string;
  earlierD?: string;
  /** The terms that are scaled down for an outlier. */
  capped?: ("y" | "d")[];
};

export type OutcomeTraits = {
  description: string;
  /** Why it can have fewer players than its arm. */
  counted: string;
  format: FormatName;
  /** How its difference from control is shown and judged. */
  scale: "relative" | "absolute";
  /** The days that pass before it counts a new member. */
  lagDays: number;
  /** "daily" adds up over a member's days, "once" is settled by them, and "present" has no past. */
  course: "daily" | "once" | "present";
  terms: Terms;
};

type Kind = {
  title: string;
  asks?: "days" | "measure" | "signal";
  traits: (outcome: Required<OutcomeDefinition>) => OutcomeTraits;
};

const ONCE_PLAYED = "A player counts once they have played in the rollout.";
const RATE = { format: "number", scale: "relative", lagDays: 0, course: "daily" } as const;

function perDay(what: string, terms: Terms): OutcomeTraits {
  return {
    ...RATE,
    description: `${what} per enrolled player and day.`,
    counted: "A player counts once the log covers some of their time in the rollout.",
    terms: { d: "playerDays", ...terms },
  };
}

/** Day `days` after the assignment ends on the day after it. */
function byDay(days: number, description: string, terms: Terms): OutcomeTraits {
  return {
    ...{ description, format: "share", scale: "absolute", lagDays: days + 1, course: "once" },
    counted: `A player counts once day ${days} after their assignment has ended.`,
    terms: { counts: `${days} between firstWholeDay and lastWholeDay and ${days} not in gapDays`, ...terms },
  };
}

function retention(days: number, test: "=" | ">=", when: string): OutcomeTraits {
  return byDay(days, `Players who sent a message ${when} calendar day ${days} after their assignment.`, {
    tally: `bool_or(counts and daysIn ${test} ${days})`,
    earlier: `bool_or(isRecent and daysIn ${test} ${-Math.min(days, HISTORY_DAYS)})`,
    y: "$tally",
    earlierY: "$earlier",
  });
}

const KINDS = {
  retention: {
    title: "Retention on day n",
    asks: "days",
    traits: ({ days }): OutcomeTraits => retention(days, "=", "on"),
  },
  retention_after: {
    title: "Retention on or after day n",
    asks: "days",
    traits: ({ days }): OutcomeTraits => retention(days, ">=", "on or after"),
  },
  next_chapter: {
    title: "Reaching the next chapter within n days",
    asks: "days",
    traits: ({ days }): OutcomeTraits =>
      byDay(days, `Players who wrote in a later chapter within ${plural(days, "day")} of their assignment.`, {
        tally: `max(if(counts and daysIn <= ${days}, chapter, null))`,
        earlier: "min(if(isRecent and chapter > 0, chapter, null))",
        y: "$tally > startChapter",
        earlierY: "earlierChapter > $earlier",
        earlierD: "earlierChapter",
        counts: `firstWholeDay <= 0 and ${days} <= lastWholeDay`,
      }),
  },
  messages_per_session: {
    title: "Messages per session",
    traits: (): OutcomeTraits => ({
      ...RATE,
      description: "All messages over all sessions. A session ends after 30 idle minutes.",
      counted: ONCE_PLAYED,
      terms: { y: "messages", d: "sessions", earlierY: "earlierMessages", capped: ["y", "d"] },
    }),
  },
  messages: {
    title: "Messages per day",
    traits: (): OutcomeTraits =>
      perDay("Messages", { y: "messages", earlierY: "earlierMessages", capped: ["y"] }),
  },
  sessions: {
    title: "Sessions per day",
    traits: (): OutcomeTraits =>
      perDay("Sessions", {
        y: "sessions",
        earlierY: "earlierSessions",
        earlierD: "earlierMessages",
        capped: ["y"],
      }),
  },
  days_active: {
    title: "Days active",
    traits: (): OutcomeTraits =>
      perDay("Calendar days with a message,", {
        tally: "count(distinct if(counts, daysIn, null))",
        y: "$tally",
        earlierY: "earlierMessages",
      }),
  },
  state: {
    title: "A measure of the state",
    asks: "measure",
    traits: ({ measure }): OutcomeTraits => ({
      ...{ ...RATE, format: "ratio", course: "present", counted: ONCE_PLAYED },
      description: `The mean of “${MEASURE_LABELS[measure]}” in the players' present states.`,
      terms: { y: `state_${measure}`, counts: `state_${measure} is not null`, earlierY: "earlierMessages" },
    }),
  },
  signal: {
    title: "A signal from the game",
    asks: "signal",
    traits: ({ signal }): OutcomeTraits => ({
      ...{ format: "ratio", scale: "absolute", lagDays: 0, course: "once" },
      description: `The mean over players of each one's mean of the signal ${signal} since their assignment.`,
      counted: "A player counts once the game has sent a value for them.",
      terms: {
        y: "$tally",
        counts: "$tally is not null",
        earlierY: "$earlier",
        earlierD: "$earlier is not null",
      },
    }),
  },
  skip_spread: {
    title: "Skip-rate spread",
    traits: (): OutcomeTraits => ({
      ...{ format: "variance", scale: "absolute", lagDays: 0, course: "present", counted: ONCE_PLAYED },
      description:
        "The variance between players of their skip rates, in squared percentage points: 100 is a standard deviation of 10 points.",
      terms: {
        y: "(skipRate - avg(skipRate) over peers) ^ 2 * count(*) over peers / greatest(1, count(*) over peers - 1) - skipNoise",
        counts: "skipRate is not null",
        earlierY: "earlierMessages",
      },
    }),
  },
} satisfies Record<string, Kind>;

export type OutcomeKind = keyof typeof KINDS;
export const OUTCOME_KINDS: Record<OutcomeKind, Kind> = KINDS;

export function traitsOf(outcome: OutcomeDefinition): OutcomeTraits {
  return OUTCOME_KINDS[outcome.kind].traits(outcome as Required<OutcomeDefinition>);
}

const builtIn = (name: string, label: string, kind: OutcomeKind, days?: number): OutcomeDefinition => ({
  ...{ name, label, kind, better: "higher" },
  ...(days && { days }),
});

export const BUILT_IN = {
  messages_per_session: builtIn("messages_per_session", "Messages per session", "messages_per_session"),
  retention_d7: builtIn("retention_d7", "Day-7 retention", "retention", 7),
  skip_spread: builtIn("skip_spread", "Skip-rate spread", "skip_spread"),
  retention_d1: builtIn("retention_d1", "Day-1 retention", "retention", 1),
  messages_per_day: builtIn("messages_per_day", "Messages per day", "messages"),
};

export const BUILT_IN_OUTCOMES: OutcomeDefinition[] = Object.values(BUILT_IN);

export function changeFormat(outcome: OutcomeDefinition): FormatName {
  const { scale, format } = traitsOf(outcome);
  if (scale === "relative") return "relative";
  return format === "share" ? "shareChange" : format;
}
