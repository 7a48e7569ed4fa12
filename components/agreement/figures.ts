import type { FormatName } from "@/lib/format";
import type { FigureName } from "@/lib/stats/pair-figures";

type Wording = { label: string; format: FormatName; better?: "lower" | "higher"; definition: string };

/** The agreement figures in a designer's words, with the statistician's name beside them. */
export const FIGURE_WORDING = {
  mae: {
    label: "Average gap (MAE)",
    format: "points",
    better: "lower",
    definition: "How many points apart the two scores of a message are, on average, whichever is higher.",
  },
  bias: {
    label: "Bias",
    format: "signed",
    definition:
      "The average of Bayesian minus deterministic, in points. Above zero the Bayesian scorer runs high, and below zero low.",
  },
  rmse: {
    label: "RMSE",
    format: "points",
    definition:
      "Like the average gap, but large gaps count for more: the root of the mean squared difference.",
  },
  within5: {
    label: "Within 5 points",
    format: "share",
    better: "higher",
    definition: "The share of messages whose two scores are less than 5 points apart.",
  },
  within10: {
    label: "Within 10 points",
    format: "share",
    definition: "The share of messages whose two scores are less than 10 points apart.",
  },
  pearson: {
    label: "Correlation",
    format: "ratio",
    better: "higher",
    definition:
      "Pearson's r: 1 when the two scores always rise and fall together, even if one is always 20 points higher.",
  },
  concordance: {
    label: "Concordance",
    format: "ratio",
    definition: "Lin's concordance: like correlation, but 1 only when the two scores are the same.",
  },
} satisfies Partial<Record<FigureName, Wording>>;

export type WordedFigure = keyof typeof FIGURE_WORDING;

export const LIMITS_OF_AGREEMENT =
  "The limits of agreement lie 1.96 standard deviations either side of the bias. About 95% of differences fall between them.";

export const LIKELY_RANGE =
  "The 95% interval counts players rather than messages, because one player's messages are much alike.";
