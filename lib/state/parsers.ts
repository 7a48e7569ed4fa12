import { type Chapter, isChapter } from "@/lib/game";
import { type Beta, isJsonObject } from "@/lib/state/document";
import { ABSENT, damaged, mapReading, type Parsed, present } from "@/lib/state/reading";
import { MOODS } from "@/lib/state/vocabulary";
import { sharesOf, totalOf } from "@/lib/state/weights";

// Not zod: summaries read 100,000 documents at a time, and need each value's fate apart.

/** A reason follows the value's path, as in "skip has no alpha". It never quotes the document's text. */
export type Parser<Value> = (json: unknown) => Parsed<Value>;

/** Far above any real value, and small enough for sums of squares and for an integer column. */
export const LARGEST = 1e9;

function kindOf(json: unknown): string {
  if (json === null || json === undefined) return json === null ? "null" : "missing";
  if (Array.isArray(json)) return "a list";
  return typeof json === "object" ? "an object" : `a ${typeof json}`;
}

export function wrongKind(json: unknown, expected: string): Parsed<never> {
  return damaged(`is ${kindOf(json)}, where ${expected} belongs`);
}

export function numberIn(low: number, high: number): Parser<number> {
  return (json) => {
    if (typeof json !== "number") return wrongKind(json, "a number");
    if (json >= low && json <= high) return present(json);
    return damaged(json < low ? `is below ${low}` : `is above ${high}`);
  };
}

export const amount: Parser<number> = numberIn(0, LARGEST);
export const share: Parser<number> = numberIn(0, 1);

export function wholeFrom(low: number): Parser<number> {
  const inRange = numberIn(low, LARGEST);
  return (json) => {
    const reading = inRange(json);
    return reading.status !== "present" || Number.isInteger(json)
      ? reading
      : damaged("is not a whole number");
  };
}

export const text: Parser<string> = (json) =>
  typeof json === "string" ? present(json) : wrongKind(json, "text");

export const flag: Parser<boolean> = (json) =>
  typeof json === "boolean" ? present(json) : wrongKind(json, "true or false");

export const chapter: Parser<Chapter> = (json) =>
  isChapter(json) ? present(json) : damaged("is not a number from 1 to 5");

export const beta: Parser<Beta> = (json) => {
  if (!isJsonObject(json)) return wrongKind(json, "an object");
  if (json.alpha === undefined && json.beta === undefined) return ABSENT;
  for (const name of ["alpha", "beta"]) {
    const parameter = amount(json[name]);
    if (parameter.status === "damaged") return damaged(`has an unusable ${name}: it ${parameter.why}`);
    if (json[name] === 0) return damaged(`has an unusable ${name}: it is 0`);
  }
  return present({ alpha: json.alpha as number, beta: json.beta as number });
};

function listOf(entry: Parser<number>, json: unknown): Parsed<number[]> {
  if (!Array.isArray(json)) return wrongKind(json, "a list");
  for (const value of json) {
    const reading = entry(value);
    if (reading.status === "damaged") return damaged(`has an entry that ${reading.why}`);
  }
  return present(json);
}

/** The last `kept` entries of a list that grows at its end. */
export function latest(kept: number, entry: Parser<number>): Parser<number[]> {
  return (json) => listOf(entry, Array.isArray(json) && json.length > kept ? json.slice(-kept) : json);
}

export function weights(length: number, entry: Parser<number> = amount): Parser<number[]> {
  return (json) => {
    const list = listOf(entry, json);
    if (list.status !== "present") return list;
    if (list.value.length !== length) return damaged(`has ${list.value.length} entries, not ${length}`);
    return totalOf(list.value) > 0 ? list : damaged("has only zeros");
  };
}

/** Scaled to add up to 1, since the game rounds them. */
export function probabilities(length: number): Parser<number[]> {
  const list = weights(length, share);
  return (json) => mapReading(list(json), sharesOf);
}

const moodProbabilities: Parser<number[]> = probabilities(MOODS.length);

export const moodBelief: Parser<number[]> = (json) => {
  if (!isJsonObject(json)) return wrongKind(json, "an object");
  if (MOODS.every((mood) => json[mood] === undefined)) return ABSENT;
  return moodProbabilities(MOODS.map((mood) => (json[mood] === undefined ? 0 : json[mood])));
};
