import { BOSS_THRESHOLDS, isChapter, METRICS, type Metric } from "@/lib/game";
import { eachPair, halfOf, type Message, type Part } from "@/lib/summaries/part";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

type Name =
  "half" | "messages" | "reachedDeterministic" | "peakBayesian" | `${Metric}Pairs` | `${Metric}Absolute`;

const COLUMNS: Name[] = [
  "half",
  "messages",
  "reachedDeterministic",
  "peakBayesian",
  ...METRICS.map((metric) => `${metric}Pairs` as const),
  ...METRICS.map((metric) => `${metric}Absolute` as const),
];
const AT = offsetsOf(COLUMNS);
const COMPOSITE = METRICS.indexOf("composite");

/** One busy player would widen these columns for everyone, so a row ends before it outgrows one byte and two. */
const MOST_MESSAGES = 2 ** 8 - 1;
const MOST_ABSOLUTE = 2 ** 16 - 1 - MAX_SCORE * SCALE;

function isFull(tally: Tally<Name>, row: number): boolean {
  for (let metric = 0; metric < METRICS.length; metric++)
    if (tally.get(row + AT.compositeAbsolute + metric) > MOST_ABSOLUTE) return true;
  return tally.get(row + AT.messages) === MOST_MESSAGES;
}

/**
 * By segment. Key: the player, who can have several rows in a run.
 * Over valid pairs: whether the deterministic composite reached the boss, and the highest Bayesian one.
 */
export const players: Part<Name> = {
  columns: COLUMNS,
  rules: { half: "peak", reachedDeterministic: "peak", peakBayesian: "peak" },
  counter: (tally: Tally<Name>): ((message: Message) => void) => {
    let row = 0;
    const countPairs = eachPair(({ chapter }, metric, deterministic, bayesian) => {
      tally.add(row + AT.compositePairs + metric, 1);
      tally.add(row + AT.compositeAbsolute + metric, Math.abs(bayesian - deterministic));
      if (metric !== COMPOSITE) return;
      if (isChapter(chapter) && deterministic >= BOSS_THRESHOLDS[chapter] * SCALE)
        tally.set(row + AT.reachedDeterministic, 1);
      tally.raise(row + AT.peakBayesian, bayesian);
    });
    return (message) => {
      row = tally.row(message.segment, message.player);
      if (isFull(tally, row)) row = tally.anotherRow(message.segment, message.player);
      tally.set(row + AT.half, halfOf(message.group));
      tally.add(row + AT.messages, 1);
      countPairs(message);
    };
  },
};
