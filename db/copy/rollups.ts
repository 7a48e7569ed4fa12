import {
  AGGREGATES,
  type AggregateName,
  type KeyName,
  momentsOf,
  RECOMPOSED_MOMENTS,
} from "@/db/copy/columns";
import { METRICS } from "@/lib/game";

/** A question's answer for each day that has ended, kept as a table. Features never name one. */
export type Rollup = { table: string; by: KeyName[]; aggregates: AggregateName[] };

const DAY: KeyName[] = ["day", "weekday", "week", "release", "excluded"];
const BROAD: KeyName[] = [...DAY, "chapter", "cohort"];
const NARROW: KeyName[] = [...BROAD, "experience"];

function counts(table: string, by: KeyName[]): Rollup {
  return { table, by, aggregates: ["messages"] };
}

/** The smallest first, since a question takes the first that can answer it. */
export const ROLLUPS: Rollup[] = [
  {
    table: "by_group",
    by: [...NARROW, "group", "rescorable"],
    aggregates: ["messages", "sessions", ...momentsOf(METRICS), ...RECOMPOSED_MOMENTS],
  },
  {
    table: "by_hour",
    by: [...NARROW, "hourStart", "hour"],
    aggregates: [
      "messages",
      "timed",
      "totalLatency",
      ...momentsOf(
        ["composite"],
        ["pairs", "difference", "absolute", "deterministic", "deterministicSquared", "product"],
      ),
    ],
  },
  { table: "by_hour_and_group", by: [...DAY, "hour", "group"], aggregates: ["timed"] },
  ...METRICS.flatMap((metric) => [
    counts(`${metric}_density`, [...BROAD, `${metric}_density`]),
    counts(`${metric}_bland_altman`, [...BROAD, `${metric}_blandAltman`]),
  ]),
  counts("by_latency", [...BROAD, "latency"]),
  {
    table: "by_player",
    by: [...NARROW, "player", "group", "entry", "rescorable", "moodThen"],
    aggregates: (Object.keys(AGGREGATES) as AggregateName[]).filter((name) => name !== "totalLatency"),
  },
];
