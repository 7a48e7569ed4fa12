// Each list is in the order of the document's weights.

export const MOODS = ["content", "playful", "anxious", "guarded", "confrontational", "withdrawn"] as const;
export type Mood = (typeof MOODS)[number];

export const MOOD_GROUPS = [...MOODS, "other", "missing"] as const;
export type MoodGroup = (typeof MOOD_GROUPS)[number];

/** These describe play, and are never a clinical label. */
export const ENGAGEMENT_PATTERNS = ["responsive", "hyperactive", "withdrawn", "inconsistent"] as const;

export const PATTERN_GROUPS = [...ENGAGEMENT_PATTERNS, "tied", "missing"] as const;
export type PatternGroup = (typeof PATTERN_GROUPS)[number];

export const TIMINGS = ["instant", "fast", "moderate", "slow", "very_slow"] as const;

export const VICES = [
  "intellectual_dominance",
  "risk_taking",
  "substances",
  "sexuality",
  "emotional_intensity",
  "rule_breaking",
  "dark_humor",
  "vulnerability",
] as const;

export const PLAYER_EMOTIONS = ["positive", "neutral", "concerned", "frustrated", "sad", "angry"] as const;
export type PlayerEmotion = (typeof PLAYER_EMOTIONS)[number];

export const SURPRISE_TIERS = [1, 2, 3] as const;
export type SurpriseTier = (typeof SURPRISE_TIERS)[number];

/** The surprise, in nats, at which a tier begins. */
export const SURPRISE_TIER_STARTS = { 2: 2, 3: 3 } as const;

/** The share of surprises that the game's design puts in each tier. */
export const SURPRISE_TIER_TARGETS: Record<SurpriseTier, number> = { 1: 0.85, 2: 0.12, 3: 0.03 };

export const SURPRISES_KEPT = 7;
export const VALENCES_KEPT = 20;

/** Above this tension a boss encounter is near. */
export const HIGH_TENSION = 0.5;

/** The largest safe share of negative recent valences. */
export const SAFETY_LIMIT = 0.25;

export const ARCHIVE_AFTER_DAYS = 180;
