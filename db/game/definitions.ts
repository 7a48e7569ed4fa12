import { STATE_METRICS } from "@/lib/game";

export type GameTable = "bayesian_states" | "bayesian_shadow_log" | "bayesian_ab_assignments";

export type TableDefinition = {
  name: GameTable;
  /** Each column's type and constraints. */
  columns: Record<string, string>;
  /** Each index's columns. */
  indexes: Record<string, string>;
};

const STAMP = "timestamptz not null default now()";

function perMetric(column: (metric: string) => string, type: string): Record<string, string> {
  return Object.fromEntries([...STATE_METRICS, "composite"].map((metric) => [column(metric), type]));
}

/** The game's tables as we create them. Its own divergences overflow at 100, and its latency at 10 s. */
export const GAME_TABLES: TableDefinition[] = [
  {
    name: "bayesian_states",
    columns: {
      user_id: "uuid primary key",
      state_json: "jsonb not null default '{}'",
      version: "integer not null default 1",
      created_at: STAMP,
      updated_at: STAMP,
    },
    indexes: { idx_bayesian_states_updated: "updated_at desc" },
  },
  {
    name: "bayesian_shadow_log",
    columns: {
      id: "bigserial primary key",
      user_id: "uuid not null",
      message_id: "uuid",
      timestamp: STAMP,
      ...perMetric((metric) => `det_${metric}`, "numeric(5,2)"),
      ...perMetric((metric) => `bay_${metric}`, "numeric(5,2)"),
      ...perMetric((metric) => `${metric}_divergence`, "numeric(7,3)"),
      chapter: "integer",
      total_messages: "integer",
      bayesian_latency_ms: "numeric(12,2)",
    },
    indexes: { idx_shadow_log_time: '"timestamp" desc', idx_shadow_log_user: 'user_id, "timestamp" desc' },
  },
  {
    name: "bayesian_ab_assignments",
    columns: {
      user_id: "uuid primary key",
      cohort: "varchar(20) not null",
      assigned_at: STAMP,
      phase: "integer not null default 2",
    },
    indexes: { idx_ab_cohort: "cohort" },
  },
];
