import { parse, stringify } from "lossless-json";

// Far above a real state. Indenting a deeply nested document would multiply its size.
const MAX_LENGTH = 20_000;
const MAX_BRACKETS = 100;

/** Every number keeps its digits. An outsize document stays on one line. */
export function indentDocument(json: string): string {
  const isOutsize = json.length > MAX_LENGTH || json.split(/[[{]/).length > MAX_BRACKETS;
  return isOutsize ? json : stringify(parse(json), null, 2)!;
}
