import type { KeyValue } from "@/lib/explore/cells";
import type { Measure } from "@/lib/explore/measures";
import type { ExploreQuery } from "@/lib/explore/question";
import type { DimensionName } from "@/lib/query/dimensions";
import type { ReportScope } from "@/lib/report-scope";
import type { Estimate } from "@/lib/stats/estimate";
import type { Period } from "@/lib/time/period";

/** The pages that list exactly what a row counted. `cases` are the players to whom the thing happened. */
export type RowLinks = { players?: string; messages?: string; cases?: string };

export type ExploreRow = Estimate & {
  /** Null stands for "Other". */
  key: Partial<Record<DimensionName, KeyValue>>;
  labels: string[];
  players: number;
  /** Set where it is clearly apart from the other rows, allowing for their number. */
  differs: "higher" | "lower" | null;
  links: RowLinks;
  /** With `compare=previous`. */
  previous?: Estimate & { players: number };
};

/** `title` names the score too, where `metric` picks one. */
export type MeasureBrief = Pick<
  Measure,
  "label" | "family" | "definition" | "format" | "scored" | "total" | "rate" | "cases"
> & {
  name: string;
  title: string;
};

/** `spread` is the SD between its groups that chance does not account for, in the measure's unit. */
export type Driver = {
  dimension: DimensionName;
  matters: boolean;
  compared: number;
  spread: number;
  p: number | null;
  finding: string;
  href: string;
};

/** The first and last bin of players hold whoever lies beyond them, too. */
export type Distribution = {
  of: "players" | "messages";
  bins: { from: number; to: number; count: number; href: string }[];
};

export type ExploreReport = ReportScope & {
  filters: ExploreQuery;
  answer: string;
  measure: MeasureBrief;
  by: DimensionName[];
  overall: ExploreRow;
  rows: ExploreRow[];
  /** `p` allows for the number of rows `compared`. It is null for a total, and with fewer than two. */
  comparison: { compared: number; p: number | null; clear: boolean };
  /** What was cut to its largest values, and which rows have too few players. */
  caveats: string[];
  distribution: Distribution | null;
  /** With `explain=true`. Those that matter come first. */
  explanation: { answer: string; drivers: Driver[] } | null;
  previous: { period: Period } | null;
};
