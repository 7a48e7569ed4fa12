import { METRICS } from "@/lib/game";
import type { Reading } from "@/lib/summaries/reading";
import type { Tally } from "@/lib/summaries/tally";

/** Players are hashed into this many groups, which the jackknife leaves out one at a time. */
export const PLAYER_GROUPS = 32;

/** Players of even groups form half 0, the others half 1: a correction fitted on one is judged on the other. */
export function halfOf(group: number): number {
  return group % 2;
}

/** One log row, ready to be counted. Messages arrive in time order. */
export type Message = {
  id: number;
  /** Milliseconds since the slice began. */
  offset: number;
  /** The minute of the slice at which the message's hour began. */
  hour: number;
  player: number;
  group: number;
  chapter: number;
  /** The place of the assignment history entry in force among the player's, from 1, or 0 for none. */
  entryOrdinal: number;
  /** Split by cohort, chapter and experience. */
  segment: number;
  /** Split by cohort and chapter only. */
  broadSegment: number;
  /** In the order of `METRICS`. */
  deterministic: Reading[];
  bayesian: Reading[];
  latency: Reading;
};

/** By the maximum, or by the last value that is not 0. */
export type MergeRule = "peak" | "latest";

/** One table of a slice, and how a message is counted into it. */
export type Part<Name extends string> = {
  columns: readonly Name[];
  /** How columns merge, where they do not add up. */
  rules?: Partial<Record<Name, MergeRule>>;
  counter: (tally: Tally<Name>) => (message: Message) => void;
};

/** Calls `count` for each metric in which both scores are valid. */
export function eachPair(
  count: (message: Message, metric: number, deterministic: number, bayesian: number) => void,
): (message: Message) => void {
  return (message) => {
    for (let metric = 0; metric < METRICS.length; metric++) {
      const [deterministic, bayesian] = [message.deterministic[metric]!, message.bayesian[metric]!];
      if (deterministic >= 0 && bayesian >= 0) count(message, metric, deterministic, bayesian);
    }
  };
}
