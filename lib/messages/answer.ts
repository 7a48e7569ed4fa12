import { type Binning, DIFFERENCE_AXIS, MEAN_AXIS, SCORE_AXIS } from "@/lib/agreement/axes";
import { formatTick, plural, shortId } from "@/lib/format";
import type { Metric } from "@/lib/game";
import type { MessageSelection } from "@/lib/messages/selection";
import type { Exclusion } from "@/lib/summaries/reading";

const CAUSES: Record<Exclusion | "any", string> = {
  any: "unusable",
  missing: "missing",
  notANumber: "NaN",
  outOfRange: "out of range",
};

const plain = (value: number): string => formatTick("number", value);

function bin({ width }: Binning, edge: number): string {
  return `from ${plain(edge)} to ${plain(edge + width)}`;
}

function qualifier(selection: MessageSelection, metric: Metric): string {
  switch (selection.show) {
    case "all":
      return "";
    case "pairs":
      return `with both ${metric} scores`;
    case "repeats":
      return "left out as retried writes of another message";
    case "future":
      return "left out for being stamped in the future";
    case "within":
      return `with ${metric} scores less than ${selection.points} points apart`;
    case "beyond":
      return `with ${metric} scores ${selection.points} or more points apart`;
    case "scores":
      return `with a deterministic ${metric} score ${bin(SCORE_AXIS, selection.deterministic)} and a Bayesian one ${bin(SCORE_AXIS, selection.bayesian)}`;
    case "difference": {
      const mean = selection.mean === undefined ? "" : `, at a mean score ${bin(MEAN_AXIS, selection.mean)}`;
      return `with a difference in ${metric} ${bin(DIFFERENCE_AXIS, selection.difference)} points${mean}`;
    }
    case "excluded":
      return `left out because one of the ${metric} scores is ${CAUSES[selection.cause ?? "any"]}`;
    case "excludedLatency":
      return `left out because the latency is ${CAUSES[selection.cause ?? "any"]}`;
    case "latency": {
      const { least, below } = selection;
      if (below !== undefined) return `with a latency from ${plain(least ?? 0)} to ${plain(below)} ms`;
      return least ? `with a latency of ${plain(least)} ms or more` : "with a latency";
    }
  }
}

export function messagesAnswer(total: number, selection: MessageSelection, metric: Metric): string {
  const from = selection.player ? ` from player ${shortId(selection.player)}` : "";
  return `${`${plural(total, "message")}${from} ${qualifier(selection, metric)}`.trim()}.`;
}
