import type { Message, Part } from "@/lib/summaries/part";
import type { Tally } from "@/lib/summaries/tally";

/** By cohort and chapter. Key: the reading itself, unbinned, so that merged percentiles are exact. */
export const latency: Part<"count"> = {
  columns: ["count"],
  counter:
    (tally: Tally<"count">) =>
    (message: Message): void => {
      tally.add(tally.row(message.broadSegment, message.latency), 1);
    },
};

/** More minutes than any day has. */
export const HOUR_SLOTS = 4096;

/** The same for hourly charts, with usable readings only. Key: reading × `HOUR_SLOTS` + the hour's minute. */
export const latencyByHour: Part<"count"> = {
  columns: ["count"],
  counter:
    (tally: Tally<"count">) =>
    (message: Message): void => {
      if (message.latency < 0) return;
      tally.add(tally.row(message.broadSegment, message.latency * HOUR_SLOTS + message.hour), 1);
    },
};
