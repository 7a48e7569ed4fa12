import { BadCell } from "@/lib/transfer/conventions";
import { MAX_JSON_DEPTH } from "@/lib/transfer/limits";

/** NUL and half a surrogate pair, which Postgres cannot store. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function checkStorable(text: string): void {
  if (UNSTORABLE.test(text))
    throw new BadCell("holds a NUL or a broken character, which Postgres cannot store");
}

function check(value: unknown, depth: number): void {
  if (typeof value === "string") checkStorable(value);
  if (typeof value === "number" && !Number.isFinite(value)) throw new BadCell("holds a number beyond 1e308");
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_JSON_DEPTH) throw new BadCell(`is nested more than ${MAX_JSON_DEPTH} levels deep`);
  for (const [key, member] of Object.entries(value)) {
    checkStorable(key);
    check(member, depth + 1);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BadCell(`is not JSON: ${(error as Error).message}`);
  }
}

/** Any JSON that Postgres can store. A damaged state comes in as it is, and the health report counts it. */
export function readDocument(text: string): string {
  check(parse(text), 1);
  return text;
}
