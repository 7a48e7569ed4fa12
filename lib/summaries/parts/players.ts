import { METRICS, type Metric } from "@/lib/game";
import { eachPair, halfOf, type Message, type Part } from "@/lib/summaries/part";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

type Name =
  "half" | "messages" | "peakDeterministic" | "peakBayesian" | `${Metric}Pairs` | `${Metric}Absolute`;

const COLUMNS: Name[] = [
  "half",
  "messages",
  "peakDeterministic",
  "peakBayesian",
  ...METRICS.map((metric) => `${metric}Pairs` as const),
  ...METRICS.map((metric) => `${metric}Absolute` as const),
];
const AT = offsetsOf(COLUMNS);
const COMPOSITE = METRICS.indexOf("composite");

/** By segment. Key: the player. The peaks are the highest composite of each scorer, over valid pairs. */
export const players: Part<Name> = {
  columns: COLUMNS,
  peaks: ["half", "peakDeterministic", "peakBayesian"],
  counter: (tally: Tally<Name>): ((message: Message) => void) => {
    let row = 0;
    const countPairs = eachPair((_, metric, deterministic, bayesian) => {
      tally.add(row + AT.compositePairs + metric, 1);
      tally.add(row + AT.compositeAbsolute + metric, Math.abs(bayesian - deterministic));
      if (metric !== COMPOSITE) return;
      tally.raise(row + AT.peakDeterministic, deterministic);
      tally.raise(row + AT.peakBayesian, bayesian);
    });
    return (message) => {
      row = tally.row(message.segment, message.player);
      tally.set(row + AT.half, halfOf(message.group));
      tally.add(row + AT.messages, 1);
      countPairs(message);
    };
  },
};
