import { METRICS } from "@/lib/game";
import type { Message, Part } from "@/lib/summaries/part";
import { EXCLUSIONS, exclusionIndex } from "@/lib/summaries/reading";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

const COLUMNS = ["messages", "pairs", "difference", "absolute", "squared", ...EXCLUSIONS] as const;
type Name = (typeof COLUMNS)[number];
const AT = offsetsOf(COLUMNS);

/** By cohort, chapter and metric. Key: the minute of the slice at which the hour began. */
export const hours: Part<Name> = {
  columns: COLUMNS,
  counter:
    (tally: Tally<Name>) =>
    (message: Message): void => {
      for (let metric = 0; metric < METRICS.length; metric++) {
        const row = tally.row(message.broadSegment + metric, message.hour);
        const [deterministic, bayesian] = [message.deterministic[metric]!, message.bayesian[metric]!];
        const lesser = Math.min(deterministic, bayesian);
        tally.add(row + AT.messages, 1);
        if (lesser < 0) tally.add(row + AT.missing + exclusionIndex(lesser), 1);
        else {
          tally.add(row + AT.pairs, 1);
          tally.add(row + AT.difference, bayesian - deterministic);
          tally.add(row + AT.absolute, Math.abs(bayesian - deterministic));
          tally.add(row + AT.squared, (bayesian - deterministic) ** 2);
        }
      }
    },
};
