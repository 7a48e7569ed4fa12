import { STATE_METRICS } from "@/lib/game";
import { LARGEST_VALUE } from "@/lib/signals/signal";

export const TABLES = ["log", "states", "assignments"] as const;
export type Table = (typeof TABLES)[number];

/** What a file can hold: one of the game's tables, or signals. */
export const IMPORTABLES = [...TABLES, "signals"] as const;
export type Importable = (typeof IMPORTABLES)[number];

export const TABLE_NAMES: Record<Table, string> = {
  log: "bayesian_shadow_log",
  states: "bayesian_states",
  assignments: "bayesian_ab_assignments",
};

export type ColumnType =
  "bigint" | "integer" | "numeric" | "float8" | "uuid" | "timestamptz" | "text" | "jsonb";
export type Column = {
  name: string;
  type: ColumnType;
  required?: true;
  /** The largest size of number that the embedded database's column holds. */
  largest?: number;
};

const SCORES = [...STATE_METRICS, "composite"];
const numeric = (name: string, largest: number): Column => ({ name, type: "numeric", largest });
const integer = (name: string): Column => ({ name, type: "integer", largest: 2 ** 31 - 1 });
const PLAYER: Column = { name: "user_id", type: "uuid", required: true };

/** In the order of the game's tables. */
export const COLUMNS: Record<Importable, Column[]> = {
  log: [
    { name: "id", type: "bigint" },
    PLAYER,
    { name: "message_id", type: "uuid" },
    { name: "timestamp", type: "timestamptz", required: true },
    ...SCORES.map((score) => numeric(`det_${score}`, 999.99)),
    ...SCORES.map((score) => numeric(`bay_${score}`, 999.99)),
    ...SCORES.map((score) => numeric(`${score}_divergence`, 9_999.999)),
    integer("chapter"),
    integer("total_messages"),
    numeric("bayesian_latency_ms", 9_999_999_999.99),
  ],
  states: [
    PLAYER,
    { name: "state_json", type: "jsonb", required: true },
    integer("version"),
    { name: "created_at", type: "timestamptz" },
    { name: "updated_at", type: "timestamptz" },
  ],
  assignments: [
    PLAYER,
    { name: "cohort", type: "text", required: true },
    { name: "assigned_at", type: "timestamptz" },
    integer("phase"),
  ],
  signals: [
    { name: "name", type: "text", required: true },
    { name: "value", type: "float8", required: true, largest: LARGEST_VALUE },
    { name: "at", type: "timestamptz", required: true },
    { name: "user_id", type: "uuid" },
  ],
};

/** A row as Postgres spells it, in the order of `COLUMNS`. */
export type Cells = (string | null)[];

export const TABLE_LABELS: Record<Importable, string> = {
  log: "Shadow log",
  states: "States",
  assignments: "Assignments",
  signals: "Signals",
};
