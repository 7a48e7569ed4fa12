import type { Chapter, StateMetric } from "@/lib/game";
import type { Mood } from "@/lib/state/vocabulary";

export type Beta = { alpha: number; beta: number };
export type Dirichlet = { dirichlet: number[] };

/** A `state_json` with every section. What is stored may be anything: `readState` says what it holds. */
export type StateDocument = {
  metrics: Record<StateMetric, Beta>;
  skip: Beta;
  timing: Dirichlet;
  vice: Dirichlet;
  engagement: Dirichlet;
  emotional: {
    current_state: Mood;
    state_probabilities: Record<Mood, number>;
    messages_in_state: number;
    transition_cause: string;
  };
  stress: { acute: number; chronic: number };
  surprise: { history: number[]; last_value: number; tension: number };
  player_emotion: { estimate: number[]; coupling: number };
  randomness: { temperature: number; consistency: number };
  recent_valences: number[];
  meta: {
    chapter: Chapter;
    total_messages: number;
    messages_in_chapter: number;
    messages_since_llm: number;
    last_updated: string;
    created_at: string;
    schema_version: number;
  };
  archived?: boolean;
};

/** A row of `bayesian_states`, with its times in epoch milliseconds. */
export type StoredState = {
  userId: string;
  /** Any JSON: give it to `readState`. */
  document: unknown;
  version: number;
  createdAt: number;
  updatedAt: number;
};

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
