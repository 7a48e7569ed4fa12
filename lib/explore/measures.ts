import { FIGURE_SCALES } from "@/lib/agreement/estimate-figure";
import type { FormatName } from "@/lib/format";
import { type Metric, STATE_METRICS } from "@/lib/game";
import type { MessageSelection } from "@/lib/messages/selection";
import type { DimensionName } from "@/lib/query/dimensions";
import { POSITIVE, type Scale, SHARE } from "@/lib/stats/jackknife";
import { MOMENT_NAMES, type MomentName, type Moments } from "@/lib/stats/moments";
import { FIGURES, type FigureName } from "@/lib/stats/pair-figures";
import { SCALE } from "@/lib/summaries/reading";

export const CHURN_DAYS = 7;

/** They add up across players. */
export type Sums = Record<string, number>;

/**
 * Where a measure's sums come from. Each text is SQL over one player: their row of the copy's `players`, the
 * aggregates of their messages that `reads` names, and the facts of `db/explore/player-sums.ts` that it names.
 */
export type PlayerSource = {
  of: "players";
  reads: string[];
  /** Whether the measure counts this player. */
  counts: string;
  sums: Record<string, string>;
  /** The player's own value, which the distribution shows. */
  own?: string;
  /** Reads this signal's values instead of messages, as `db/signals/values.ts` sums them. */
  signal?: string;
};

/** A percentile is no function of sums. Its `cases` are the messages slower than the whole view's percentile. */
export type LatencySource = { of: "latency"; percentile: "p50" | "p90" | "p99" };

export type Source = PlayerSource | LatencySource;

/** A figure that any view has. Its option, its control, its interval and its drill-down all follow from this. */
export type Measure = {
  label: string;
  family: string;
  definition: string;
  format: FormatName;
  /** Whether `metric` picks its score. */
  scored?: boolean;
  /** A total grows with the size of a group, so totals are not tested against each other. */
  total?: boolean;
  /** For a total, the measure by which groups can be compared fairly. */
  rate?: string;
  /** Dimensions that go with it by its very definition, and so explain nothing. */
  builtOn?: DimensionName[];
  /** What its sums `cases` and `trials` count, for a measure of something that a player does or does not do. */
  cases?: string;
  source: (metric: Metric) => Source;
  /** A number, or the reason why there is none. */
  value: (sums: Sums) => number | string;
  scale: Scale;
  /** The messages behind it. Every measure also opens its players. */
  opens?: MessageSelection;
};

type Wording = Pick<Measure, "label" | "definition" | "rate" | "builtOn">;

function ratio(top: string, bottom: string): Measure["value"] {
  return (sums) => (sums[bottom] ? sums[top]! / sums[bottom] : "no players");
}

type Figured = Wording & {
  format: FormatName;
  needs?: readonly MomentName[];
  own?: (metric: Metric) => string;
};

function agreement(name: FigureName, { needs = MOMENT_NAMES, own, ...wording }: Figured): Measure {
  const moments = [...new Set(["pairs", ...needs])];
  return {
    ...wording,
    family: "Agreement",
    scored: true,
    source: (metric: Metric): Source => ({
      of: "players",
      reads: moments.map((moment) => `${metric}_${moment}`),
      counts: `${metric}_pairs > 0`,
      sums: Object.fromEntries(moments.map((moment) => [moment, `${metric}_${moment}`])),
      own: own && `${own(metric)} / ${metric}_pairs`,
    }),
    value: (sums: Sums): number | string => FIGURES[name](sums as Moments),
    scale: FIGURE_SCALES[name],
    opens: { show: "pairs" },
  };
}

const SPREADS = [
  "deterministic",
  "deterministicSquared",
  "difference",
  "differenceSquared",
  "product",
] as const;

function within(points: 5 | 10): Measure {
  return agreement(`within${points}`, {
    label: `Share within ${points} points`,
    definition: `The share of messages whose scores are less than ${points} points apart.`,
    format: "share",
    needs: [`within${points}`],
    own: (metric: Metric): string => `${metric}_within${points}`,
  });
}

type Occurrence = Wording & { family: string; cases: string; reads: string[]; of: string; among: string };

/** The share of each player's trials, `among`, that are cases, `of`. */
function share({ reads, of, among, ...wording }: Occurrence): Measure {
  const sums = { cases: `(${of})::int`, trials: `(${among})::int` };
  return {
    ...wording,
    format: "share",
    source: (): Source => ({ of: "players", reads, counts: `${sums.trials} > 0`, sums }),
    value: ratio("cases", "trials"),
    scale: SHARE,
  };
}

function thresholdRate(kind: "premature" | "missed", label: string, who: string): Measure {
  return share({
    label,
    family: "Thresholds",
    definition: `The share of player-chapters in which only the ${who} composite reached the boss threshold.`,
    cases: `With a ${kind} threshold`,
    reads: ["reached", `${kind}Chapters`, "playedChapters"],
    of: `${kind}Chapters`,
    among: "playedChapters",
  });
}

function counted(rate: Measure, rateName: string, label: string): Measure {
  return {
    ...rate,
    rate: rateName,
    label,
    definition: rate.definition.replace("share of", "number of"),
    format: "count",
    total: true,
    value: (sums: Sums): number => sums.cases!,
    scale: POSITIVE,
  };
}

function latency(percentile: LatencySource["percentile"]): Measure {
  return {
    label: `Latency ${percentile}`,
    family: "Latency",
    definition: `The time within which the Bayesian scorer finished ${percentile.slice(1)}% of messages.`,
    format: "ms",
    source: (): Source => ({ of: "latency", percentile }),
    value: ratio("cases", "trials"),
    scale: SHARE,
    opens: { show: "latency" },
  };
}

/** The total of `top`, or with `bottom`, the ratio of the two totals. */
function activity(wording: Wording, top: string, bottom?: string): Measure {
  return {
    ...wording,
    family: "Activity",
    format: bottom ? "number" : "count",
    total: !bottom,
    source: (): Source => ({
      of: "players",
      reads: [top, bottom].includes("sessions") ? ["messages", "sessions"] : ["messages"],
      counts: "true",
      sums: { top, bottom: bottom ?? "1" },
      own: bottom ? `${top} / nullif(${bottom}, 0)` : top === "1" ? undefined : top,
    }),
    value: (sums: Sums): number | string => {
      if (!bottom) return sums.top!;
      return sums.bottom ? sums.top! / sums.bottom : "no session began here";
    },
    scale: POSITIVE,
    opens: top === "messages" ? { show: "all" } : undefined,
  };
}

function retention(day: 1 | 7): Measure {
  return share({
    label: `Day-${day} retention`,
    family: "Activity",
    definition: `Of the players who joined in the range, and whose day ${day} ended in it, the share who wrote on that day.`,
    cases: `Wrote on day ${day}`,
    builtOn: ["day", "week"],
    reads: ["messages", `sawDay${day}`, `wroteOnDay${day}`],
    of: `wroteOnDay${day}`,
    among: `sawDay${day}`,
  });
}

/** The mean over players of something in their present state. */
function state(
  wording: Wording & Pick<Measure, "format" | "scored">,
  of: (metric: Metric) => string,
): Measure {
  return {
    ...wording,
    family: "Present state",
    source: (metric: Metric): Source => ({
      of: "players",
      reads: ["messages"],
      counts: `${of(metric)} is not null`,
      sums: { top: of(metric), bottom: "1" },
      own: of(metric),
    }),
    value: ratio("top", "bottom"),
    scale: wording.format === "share" ? SHARE : POSITIVE,
  };
}

function concentration(metric: Metric): string {
  const metrics = metric === "composite" ? STATE_METRICS : [metric];
  return `((${metrics.map((each) => `alpha_${each} + beta_${each}`).join(" + ")}) / ${metrics.length})`;
}

const PREMATURE_RATE = thresholdRate("premature", "Premature rate", "Bayesian");
const MISSED_RATE = thresholdRate("missed", "Missed rate", "deterministic");
const SURPRISES = "(tier_1 + tier_2 + tier_3)";

const DECLARED = {
  mae: agreement("mae", {
    label: "Average gap",
    definition: "The mean absolute difference between the two scorers (MAE), in points.",
    format: "number",
    needs: ["absolute"],
    own: (metric: Metric): string => `${metric}_absolute / ${SCALE}`,
  }),
  bias: agreement("bias", {
    label: "Bias",
    definition: "The mean of the Bayesian score less the deterministic one, in points.",
    format: "signed",
    needs: ["difference"],
    own: (metric: Metric): string => `${metric}_difference / ${SCALE}`,
  }),
  rmse: agreement("rmse", {
    label: "Root-mean-square gap",
    definition: "The root-mean-square difference between the two scorers (RMSE), in points.",
    format: "number",
    needs: ["differenceSquared"],
  }),
  pearson: agreement("pearson", {
    label: "Correlation",
    definition: "Pearson's r between the two scorers. It ignores a constant offset.",
    format: "ratio",
    needs: SPREADS,
  }),
  concordance: agreement("concordance", {
    label: "Concordance",
    definition: "Lin's coefficient between the two scorers. It falls with any offset.",
    format: "ratio",
    needs: SPREADS,
  }),
  within5: within(5),
  within10: within(10),
  premature: counted(PREMATURE_RATE, "premature_rate", "Premature thresholds"),
  premature_rate: PREMATURE_RATE,
  missed: counted(MISSED_RATE, "missed_rate", "Missed thresholds"),
  missed_rate: MISSED_RATE,
  p50: latency("p50"),
  p90: latency("p90"),
  p99: latency("p99"),
  messages: activity(
    {
      label: "Messages",
      definition: "Logged messages, without retried writes.",
      rate: "messages_per_player",
    },
    "messages",
  ),
  players: activity({ label: "Players", definition: "Players with a message." }, "1"),
  sessions: activity(
    { label: "Sessions", definition: "Sessions that began. One ends after more than 30 idle minutes." },
    "sessions",
  ),
  messages_per_session: activity(
    { label: "Messages per session", definition: "All messages over all sessions that began." },
    "messages",
    "sessions",
  ),
  messages_per_player: activity(
    { label: "Messages per player", definition: "All messages over the players who sent them." },
    "messages",
    "1",
  ),
  retention_d1: retention(1),
  retention_d7: retention(7),
  churn: share({
    label: "Churn",
    family: "Activity",
    definition: `Of the players who wrote before the range's last ${CHURN_DAYS} days, the share with no message in those days.`,
    cases: "Churned",
    builtOn: ["day", "week"],
    reads: ["firstStamp", "wroteEarlier", "silentLately"],
    of: "silentLately",
    among: "wroteEarlier",
  }),
  posterior_mean: state(
    {
      label: "Posterior mean",
      definition: "The mean of the players' posterior means, on 0–100.",
      format: "points",
      scored: true,
    },
    (metric) => metric,
  ),
  concentration: state(
    {
      label: "Concentration",
      definition:
        "The mean of α + β, which grows with evidence. For the composite, the mean of the four metrics.",
      format: "points",
      scored: true,
    },
    concentration,
  ),
  surprise: {
    label: "Surprise rate",
    family: "Present state",
    definition: "The share of the players' recent surprises that are in tier 2 or 3.",
    format: "share",
    source: (): Source => ({
      of: "players",
      reads: ["messages"],
      counts: `${SURPRISES} > 0`,
      sums: { top: "tier_2 + tier_3", bottom: SURPRISES },
      own: `(tier_2 + tier_3) / ${SURPRISES}`,
    }),
    value: ratio("top", "bottom"),
    scale: SHARE,
  },
  tension: state(
    {
      label: "Mean tension",
      definition: "The mean of the players' tension.",
      builtOn: ["tension"],
      format: "ratio",
    },
    () => "tension",
  ),
  acute_stress: state(
    { label: "Acute stress", definition: "The mean of the players' acute stress.", format: "ratio" },
    () => "acuteStress",
  ),
  chronic_stress: state(
    { label: "Chronic stress", definition: "The mean of the players' chronic stress.", format: "ratio" },
    () => "chronicStress",
  ),
  skip_rate: state(
    { label: "Skip rate", definition: "The mean of the players' skip posteriors.", format: "share" },
    () => "skip",
  ),
  over_safety_limit: share({
    label: "Share over the safety limit",
    family: "Present state",
    definition: "Of the players with recent valences, the share who are over the safety limit.",
    cases: "Over the safety limit",
    builtOn: ["safety"],
    reads: ["messages"],
    of: "overSafetyLimit",
    among: "negativeShare is not null",
  }),
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof DECLARED;

export const MEASURES: Record<MeasureName, Measure> = DECLARED;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
