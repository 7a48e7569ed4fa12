import { METRICS, STATE_METRICS, type StateMetric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Message, Part } from "@/lib/summaries/part";
import type { Tally } from "@/lib/summaries/tally";

const FIRST_STATE_METRIC = METRICS.indexOf(STATE_METRICS[0]);

/** Key: the player. Each column is the last valid deterministic reading plus one, or 0 for none. */
export const latestScores: Part<StateMetric> = {
  columns: STATE_METRICS,
  rules: recordOf(STATE_METRICS, () => "latest"),
  counter:
    (tally: Tally<StateMetric>) =>
    (message: Message): void => {
      const row = tally.row(0, message.player);
      for (let column = 0; column < STATE_METRICS.length; column++) {
        const reading = message.deterministic[FIRST_STATE_METRIC + column]!;
        if (reading >= 0) tally.set(row + column, reading + 1);
      }
    },
};
