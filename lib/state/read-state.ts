import type { Chapter, StateMetric } from "@/lib/game";
import { type Beta, isJsonObject } from "@/lib/state/document";
import { SCHEMA_VERSION } from "@/lib/state/migrate";
import * as parse from "@/lib/state/parsers";
import { ABSENT, type Parsed, present } from "@/lib/state/reading";
import {
  ENGAGEMENT_PATTERNS,
  PLAYER_EMOTIONS,
  SURPRISES_KEPT,
  TIMINGS,
  VALENCES_KEPT,
  VICES,
} from "@/lib/state/vocabulary";

/** Reads as a sentence: `${path} ${why}`. */
export type Damage = { path: string; why: string };

/** Lists are in the order of their vocabulary. */
export type StateReading = Record<StateMetric | "skip", Parsed<Beta>> &
  Record<
    "timing" | "vice" | "engagement" | "moodBelief" | "playerEmotion" | "surpriseHistory" | "recentValences",
    Parsed<number[]>
  > &
  Record<
    "acuteStress" | "chronicStress" | "lastSurprise" | "tension" | "coupling" | "temperature" | "consistency",
    Parsed<number>
  > &
  Record<
    "messagesInMood" | "totalMessages" | "messagesInChapter" | "messagesSinceLlm" | "schemaVersion",
    Parsed<number>
  > &
  Record<"mood" | "moodCause" | "lastUpdated" | "createdAt", Parsed<string>> & {
    chapter: Parsed<Chapter>;
    archived: Parsed<boolean>;
    /** Each fault once: a section that is no object counts once, though all its values are damaged. */
    damage: Damage[];
    /** Written by a newer game. What still fits is read, but the document must not be overwritten. */
    newerSchema: boolean;
  };

type Field<Value> = (document: unknown, damage: Damage[]) => Parsed<Value>;

function field<Value>(path: string, parser: parse.Parser<Value>): Field<Value> {
  const keys = path.split(".");
  return (document, damage) => {
    let json = document;
    let depth = 0;
    for (; depth < keys.length && isJsonObject(json); depth++) json = json[keys[depth] as string];
    if (json === undefined) return ABSENT;
    const reading = depth === keys.length ? parser(json) : parse.wrongKind(json, "an object");
    if (reading.status === "damaged") {
      const at = keys.slice(0, depth).join(".") || "state_json";
      if (!damage.some((known) => known.path === at)) damage.push({ path: at, why: reading.why });
    }
    return reading;
  };
}

const count = parse.wholeFrom(0);
/** The surprise of a density can be negative. */
const nats = parse.numberIn(-parse.LARGEST, parse.LARGEST);

type Values = Omit<StateReading, "damage" | "newerSchema">;

const FIELDS: { [Name in keyof Values]: (document: unknown, damage: Damage[]) => Values[Name] } = {
  intimacy: field("metrics.intimacy", parse.beta),
  passion: field("metrics.passion", parse.beta),
  trust: field("metrics.trust", parse.beta),
  secureness: field("metrics.secureness", parse.beta),
  skip: field("skip", parse.beta),
  timing: field("timing.dirichlet", parse.weights(TIMINGS.length)),
  vice: field("vice.dirichlet", parse.weights(VICES.length)),
  engagement: field("engagement.dirichlet", parse.weights(ENGAGEMENT_PATTERNS.length)),
  mood: field("emotional.current_state", parse.text),
  moodBelief: field("emotional.state_probabilities", parse.moodBelief),
  messagesInMood: field("emotional.messages_in_state", count),
  moodCause: field("emotional.transition_cause", parse.text),
  acuteStress: field("stress.acute", parse.amount),
  chronicStress: field("stress.chronic", parse.amount),
  surpriseHistory: field("surprise.history", parse.latest(SURPRISES_KEPT, nats)),
  lastSurprise: field("surprise.last_value", nats),
  tension: field("surprise.tension", parse.amount),
  playerEmotion: field("player_emotion.estimate", parse.probabilities(PLAYER_EMOTIONS.length)),
  coupling: field("player_emotion.coupling", parse.amount),
  temperature: field("randomness.temperature", parse.share),
  consistency: field("randomness.consistency", parse.share),
  recentValences: field("recent_valences", parse.latest(VALENCES_KEPT, parse.numberIn(-1, 1))),
  chapter: field("meta.chapter", parse.chapter),
  totalMessages: field("meta.total_messages", count),
  messagesInChapter: field("meta.messages_in_chapter", count),
  messagesSinceLlm: field("meta.messages_since_llm", count),
  lastUpdated: field("meta.last_updated", parse.text),
  createdAt: field("meta.created_at", parse.text),
  schemaVersion: field("meta.schema_version", parse.wholeFrom(1)),
  archived: field("archived", parse.flag),
};

const NAMED_FIELDS = Object.entries(FIELDS);

/** Copying a finished shape keeps readings out of V8's slow dictionary mode. */
const BLANK = { ...FIELDS, damage: [], newerSchema: false };

/** Reads any JSON value as a state document, and never throws. */
export function readState(json: unknown): StateReading {
  const damage: Damage[] = [];
  const values: Record<string, unknown> = { ...BLANK, damage };
  for (const [name, read] of NAMED_FIELDS) values[name] = read(json, damage);
  const state = values as StateReading;
  if (state.schemaVersion.status === "absent") state.schemaVersion = present(1);
  state.newerSchema = state.schemaVersion.status === "present" && state.schemaVersion.value > SCHEMA_VERSION;
  return state;
}
