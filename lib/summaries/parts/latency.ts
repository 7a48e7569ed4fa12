import type { Message, Part } from "@/lib/summaries/part";
import { exclusionIndex } from "@/lib/summaries/reading";
import type { Tally } from "@/lib/summaries/tally";

/** Counts by cohort and chapter, under the key that `keyOf` gives a message, if any. */
function countedBy(keyOf: (message: Message) => number | undefined): Part<"count"> {
  return {
    columns: ["count"],
    counter:
      (tally: Tally<"count">) =>
      (message: Message): void => {
        const key = keyOf(message);
        if (key !== undefined) tally.add(tally.row(message.broadSegment, key), 1);
      },
  };
}

/** Key: the reading itself, unbinned, so that merged percentiles are exact. */
export const latency: Part<"count"> = countedBy((message) =>
  message.latency < 0 ? undefined : message.latency,
);

/** More minutes than any day has. */
export const HOUR_SLOTS = 4096;

/** Key: reading × `HOUR_SLOTS` + the minute of the slice at which the hour began. */
export const latencyByHour: Part<"count"> = countedBy((message) =>
  message.latency < 0 ? undefined : message.latency * HOUR_SLOTS + message.hour,
);

/** Key: the position in `EXCLUSIONS`. */
export const latencyExclusions: Part<"count"> = countedBy((message) =>
  message.latency < 0 ? exclusionIndex(message.latency) : undefined,
);
