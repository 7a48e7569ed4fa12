import { type Chapter, STATE_METRICS, type StateMetric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Beta, StateDocument } from "@/lib/state/document";
import { SCHEMA_VERSION } from "@/lib/state/migrate";
import { MOODS, PLAYER_EMOTIONS, VICES } from "@/lib/state/vocabulary";

/** Alpha + beta of every Beta prior. */
const PRIOR_WEIGHT = 10;

const PRIOR_ALPHAS: Record<Chapter, Record<StateMetric | "skip", number>> = {
  1: { intimacy: 5.5, passion: 4, trust: 4, secureness: 3.5, skip: 3 },
  2: { intimacy: 6, passion: 5, trust: 5, secureness: 4.5, skip: 2.5 },
  3: { intimacy: 6.5, passion: 5.5, trust: 6, secureness: 5.5, skip: 2 },
  4: { intimacy: 7, passion: 6, trust: 7, secureness: 6.5, skip: 1.5 },
  5: { intimacy: 8, passion: 7, trust: 8, secureness: 7.5, skip: 0.5 },
};

export const CHAPTER_TEMPERATURES: Record<Chapter, number> = { 1: 0.9, 2: 0.8, 3: 0.7, 4: 0.5, 5: 0.3 };

export function priorOf(chapter: Chapter, quantity: StateMetric | "skip"): Beta {
  const alpha = PRIOR_ALPHAS[chapter][quantity];
  return { alpha, beta: PRIOR_WEIGHT - alpha };
}

/** The state of a player who starts `chapter` at the time `now`. */
export function stateFromPriors(chapter: Chapter, now: number): StateDocument {
  const time = new Date(now).toISOString();
  return {
    metrics: recordOf(STATE_METRICS, (metric) => priorOf(chapter, metric)),
    skip: priorOf(chapter, "skip"),
    timing: { dirichlet: [0.5, 1, 2, 3, 2.5] },
    vice: { dirichlet: VICES.map(() => 2) },
    engagement: { dirichlet: [3, 1, 1, 1] },
    emotional: {
      current_state: "content",
      state_probabilities: recordOf(MOODS, (mood) => (mood === "content" ? 1 : 0)),
      messages_in_state: 0,
      transition_cause: "",
    },
    stress: { acute: 0, chronic: 0 },
    surprise: { history: [], last_value: 0, tension: 0 },
    player_emotion: { estimate: PLAYER_EMOTIONS.map(() => 1 / PLAYER_EMOTIONS.length), coupling: 0.15 },
    randomness: { temperature: CHAPTER_TEMPERATURES[chapter], consistency: 0.5 },
    recent_valences: [],
    meta: {
      chapter,
      total_messages: 0,
      messages_in_chapter: 0,
      messages_since_llm: 0,
      last_updated: time,
      created_at: time,
      schema_version: SCHEMA_VERSION,
    },
  };
}
