import { sum } from "d3-array";
import type { Fingerprints, Sums } from "@/lib/decisions/fingerprints";
import type { Standing } from "@/lib/decisions/record";
import { plural } from "@/lib/format";
import { LOG_RETENTION_MS } from "@/lib/retention";
import { formatPeriod } from "@/lib/time/format";

type Pair = { was: Fingerprints["stretches"][number]; is: Sums };

function onDays(pairs: Pair[]): string {
  const days = [...new Set(pairs.map(({ was }) => was.day))];
  const period = formatPeriod({ from: days[0]!, to: days.at(-1)! });
  return days.length === 1 ? period : `${days.length} days (${period})`;
}

function countOf(pairs: Pair[]): string {
  const messages = sum(pairs, ({ was, is }) => Math.abs(is.messages - was.messages));
  return plural(messages, "message was", "messages were");
}

/**
 * Compares a record's stretches with the same stretches now. Pruning takes the oldest rows first, so a loss is
 * pruning when no older row is left, or when the rows are past the 90 days that the game keeps.
 */
export function dataChanges(
  then: Fingerprints,
  present: Sums[],
  logStart: number | null,
  now: number,
): Standing {
  const prunedBefore = Math.max(
    now - LOG_RETENTION_MS,
    logStart === then.logStart ? Number.NEGATIVE_INFINITY : (logStart ?? Number.POSITIVE_INFINITY),
  );
  const pairs = then.stretches.map((was, index) => ({ was, is: present[index]! }));
  const fewer = pairs.filter(({ was, is }) => is.messages < was.messages);
  const pruned = fewer.filter(({ was }) => was.start < prunedBefore);
  const differing = (name: keyof Sums): Pair[] =>
    pairs.filter(({ was, is }) => is.messages === was.messages && String(is[name]) !== String(was[name]));

  const removed = fewer.filter((pair) => !pruned.includes(pair));
  const added = pairs.filter(({ was, is }) => is.messages > was.messages && !was.open);
  const kinds: [what: string, found: Pair[]][] = [
    [`${countOf(removed)} removed from`, removed],
    [`${countOf(added)} added to`, added],
    ["Scores or chapters were changed on", differing("scores")],
    ["Latencies were changed on", differing("latencies")],
    ["The times of messages were changed on", differing("times")],
  ];
  return {
    changes: kinds.flatMap(([what, found]) => (found.length === 0 ? [] : `${what} ${onDays(found)}`)),
    unchecked:
      pruned.length === 0 ? null : `Messages of ${onDays(pruned)} have since been pruned from the log.`,
  };
}
