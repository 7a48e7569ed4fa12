import { formatCount } from "@/lib/format";
import { BadCell } from "@/lib/transfer/conventions";
import { MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_ROW_LENGTH, MAX_ROW_MIB } from "@/lib/transfer/limits";

/** NUL and half a surrogate pair, which Postgres cannot store. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function checkStorable(text: string): void {
  if (UNSTORABLE.test(text))
    throw new BadCell("holds a NUL or a broken character, which Postgres cannot store");
}

/** That of the smallest double. */
const MAX_EXPONENT = 324;
/** An escape, an exponent, a long run of digits, a quote or a mark of structure. */
const TOKEN = /\\.|(?<=\d)e[+-]?\d+|(?<!\d)\d{1000}|["{}[\],]/gi;

/** From the text, because parsing is what takes the memory. */
function checkSize(text: string): void {
  let [inString, depth, values, length] = [false, 0, 0, text.length];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '"') inString = !inString;
    else if (inString) continue;
    else if (token === "]" || token === "}") depth--;
    else if (/^\d/.test(token)) throw new BadCell("holds a number with 1,000 digits or more");
    else if (token.length > 1) {
      // Postgres writes every digit out.
      const exponent = Math.abs(Number(token.slice(1)));
      if (exponent > MAX_EXPONENT)
        throw new BadCell(`holds a number with an exponent beyond ±${MAX_EXPONENT}`);
      length += exponent || 0;
      if (length > MAX_ROW_LENGTH)
        throw new BadCell(`is longer than ${MAX_ROW_MIB} MiB with its numbers written out`);
    } else {
      if (token !== "," && ++depth > MAX_JSON_DEPTH)
        throw new BadCell(`is nested more than ${MAX_JSON_DEPTH} levels deep`);
      if (++values > MAX_JSON_VALUES)
        throw new BadCell(`holds more than ${formatCount(MAX_JSON_VALUES)} values`);
    }
  }
}

function check(value: unknown): void {
  if (typeof value === "string") checkStorable(value);
  if (typeof value === "number" && !Number.isFinite(value)) throw new BadCell("holds a number beyond 1e308");
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    checkStorable(key);
    check(member);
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
  checkSize(text);
  check(parse(text));
  return text;
}
