import type { FormatName } from "@/lib/format";
import type { Feed } from "@/lib/gates/feed";
import type { Gate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import type { Interval } from "@/lib/stats/estimate";
import type { Status } from "@/lib/summaries/status";
import type { Days } from "@/lib/time/format";
import type { Span } from "@/lib/time/period";
import type { Limit, Verdict } from "@/lib/verdict";
import type { Filters } from "@/lib/view";

/** What a person recorded. A null value withdraws the entry before it. */
export type Entry = { value: number | null; note: string; actor: string; at: string };

export type Criterion = {
  id: string;
  label: string;
  kind: "measured" | "entered";
  /** The treatment arm that it is about, from gate 2 on. */
  cohort?: string;
  /** "yesNo" stands for 1 and 0. */
  format: FormatName | "yesNo";
  unit?: string;
  value: number | null;
  interval: Interval | null;
  /** All must be met. A range has two. */
  limits: Limit[];
  verdict: Verdict;
  /** What it would take to decide, while it is undecided. */
  needed: string | null;
  /** The page with its evidence. */
  href?: string;
  entry?: Entry;
  /** Where an entered criterion's value comes from. A person's entry overrules the signal until it is withdrawn. */
  source?: "person" | "signal";
  signal?: Feed;
};

/** Calendar days that have ended and hold data. Too few never fail a gate: they leave it undecided. */
export type Duration = { days: number; required: number; met: boolean; rangeTooShort: boolean };

export type GateChart = {
  title: string;
  yLabel: string;
  format: FormatName;
  points: (Span & { partial: boolean })[];
  /** A series without a cohort covers every message that the filters let through. */
  series: { label: string; cohort?: string; values: (number | null)[] }[];
  limit: number | null;
};

/** The stretch of the log that a gate was measured on. */
export type GateScope = Span &
  Days & {
    players: number;
    messages: number;
    /** The arms compared, from gate 2 on. */
    cohorts: string[] | null;
  };

export type Measurement = {
  /** Only those that applied. */
  filters: Filters;
  /** Null when the gate's rollout has not begun. */
  coverage: GateScope | null;
  days: number;
  criteria: Criterion[];
  charts: GateChart[];
};

export type GateReport = Omit<Measurement, "days"> & {
  gate: Gate;
  name: string;
  verdict: Verdict;
  answer: string;
  duration: Duration;
  /** The limits that bear on this gate. */
  limits: Partial<Limits>;
  status: Status;
};
