import type { StateSummary } from "@/lib/population/columns";
import type { MoodGroup, PatternGroup } from "@/lib/state/vocabulary";

/** A change is kept this long, and beyond that for as long as the log holds a message as old. */
export const HISTORY_RETENTION_DAYS = 90;

/** What the history records of a state. Chapter 0 is the unknown one. */
export type Tracked = {
  mood: MoodGroup;
  pattern: PatternGroup;
  chapter: number;
  tension: "high" | "normal" | "missing";
};

/** `at` is in epoch milliseconds. */
export type StateChange = Tracked & { userId: string; at: number };

// A change is stored as one 64-bit number, so that even a change at every message stays small beside the log:
// its time, and then four bits for each field. They hold the value's place here, so only ever add to a list's end.
export const CODES: { [Field in keyof Tracked]: Tracked[Field][] } = {
  mood: ["missing", "other", "content", "playful", "anxious", "guarded", "confrontational", "withdrawn"],
  pattern: ["missing", "tied", "responsive", "hyperactive", "withdrawn", "inconsistent"],
  chapter: [0, 1, 2, 3, 4, 5],
  tension: ["missing", "normal", "high"],
};

export const TRACKED = Object.keys(CODES) as (keyof Tracked)[];
export const FIELD_BITS = 4;
export const CODE_BITS: number = FIELD_BITS * TRACKED.length;

export function trackedIn({ mood, pattern, chapter, tension, highTension }: StateSummary): Tracked {
  return {
    mood,
    pattern,
    chapter,
    tension: tension === null ? "missing" : highTension ? "high" : "normal",
  } as Tracked;
}

/** Packs a player's sightings, oldest first, leaving out those that repeat what came before. */
export function packChanges(sightings: StateChange[], last: bigint | undefined): bigint[] {
  const packed: bigint[] = [];
  for (const sighting of sightings) {
    const places = TRACKED.map((field) => (CODES[field] as unknown[]).indexOf(sighting[field]));
    const code = BigInt(places.reduce((bits, place, index) => bits | (place << (FIELD_BITS * index)), 0));
    const before = packed.at(-1) ?? last;
    if (before !== undefined && BigInt.asUintN(CODE_BITS, before) === code) continue;
    // A clock that was set back must not put the history out of order.
    const earliest = before === undefined ? 0 : Number(before >> BigInt(CODE_BITS)) + 1;
    packed.push((BigInt(Math.max(Math.floor(sighting.at), earliest)) << BigInt(CODE_BITS)) | code);
  }
  return packed;
}
