import type { Message } from "@/lib/demo/message";
import { stored } from "@/lib/demo/numbers";
import { STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Beta, Dirichlet, StateDocument } from "@/lib/state/document";

const HALF_WEIGHT_MESSAGES = 10;

/** A message counts as this many observations of each metric. */
const METRIC_WEIGHT = 2.5;

/** The share of earlier evidence that outlives one message. */
const METRIC_MEMORY = 0.94;
const HABIT_MEMORY = 0.985;

function observe({ alpha, beta }: Beta, evidence: number, weight: number, memory: number): Beta {
  return {
    alpha: stored(memory * alpha + weight * evidence),
    beta: stored(memory * beta + weight * (1 - evidence)),
  };
}

function tally({ dirichlet }: Dirichlet, seen: number, weight: number): Dirichlet {
  // The floor keeps a habit that never shows possible.
  const faded = dirichlet.map((count) => Math.max(0.1, HABIT_MEMORY * count));
  return { dirichlet: faded.map((count, index) => stored(index === seen ? count + weight : count)) };
}

/** Conjugate updates with forgetting, so that the posteriors follow a player who changes. */
export function updatePosteriors(
  state: StateDocument,
  message: Message,
): Pick<StateDocument, "metrics" | "skip" | "timing" | "vice" | "engagement"> {
  const weight = state.meta.total_messages < HALF_WEIGHT_MESSAGES ? 0.5 : 1;
  return {
    metrics: recordOf(STATE_METRICS, (metric) =>
      observe(
        state.metrics[metric],
        message.evidence.bayesian[metric],
        weight * METRIC_WEIGHT,
        METRIC_MEMORY,
      ),
    ),
    skip: observe(state.skip, Number(message.skipped), weight, HABIT_MEMORY),
    timing: tally(state.timing, message.timing, weight),
    vice: message.vice === null ? state.vice : tally(state.vice, message.vice, weight),
    engagement: tally(state.engagement, message.pattern, weight),
  };
}
