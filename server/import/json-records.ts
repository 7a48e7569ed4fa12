import { isDeepStrictEqual } from "node:util";
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { LosslessNumber, stringify } from "lossless-json";
import { isUserError, UserError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { isJsonObject } from "@/lib/state/document";
import type { Header, RawRecord } from "@/lib/transfer/header";
import { MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_ROW_LENGTH, MAX_ROW_MIB } from "@/lib/transfer/limits";

/** The list and the record that hold a document. */
const WRAPPING_DEPTH = 2;

/** Keeps every digit, as Postgres does. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    return new LosslessNumber(digits) as unknown as number;
  }
}

/** Supabase writes numbers and documents as strings, so every value is read from its text. */
function cellOf(value: unknown): string | null {
  return value === null || typeof value === "string" ? value : (stringify(value) ?? null);
}

/** The objects of one JSON array, or of JSON Lines. */
export async function* jsonRecords(
  pieces: AsyncIterable<string>,
  shape: "array" | "lines",
): AsyncGenerator<RawRecord> {
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({
    paths: [shape === "array" ? "$.*" : "$"],
    keepStack: false,
    separator: "",
  });
  const ready: RawRecord[] = [];
  const at = { line: 1, recordLine: 1, records: 0, depth: 0, rowLength: 0, values: 0 };
  const recordDepth = shape === "array" ? WRAPPING_DEPTH : 1;
  let header: Header | undefined;

  const refusal = (cause: string): UserError =>
    new UserError(`Line ${at.line}, record ${at.records + 1}: ${cause}.`);

  tokenizer.onToken = (parsed): void => {
    const opens = parsed.token === TokenType.LEFT_BRACE || parsed.token === TokenType.LEFT_BRACKET;
    if (opens && ++at.depth === recordDepth) at.recordLine = at.line;
    if (parsed.token === TokenType.RIGHT_BRACE || parsed.token === TokenType.RIGHT_BRACKET) at.depth--;
    if (at.depth > MAX_JSON_DEPTH + WRAPPING_DEPTH) {
      throw refusal(`the JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
    }
    if ((opens || parsed.token === TokenType.COMMA) && ++at.values > MAX_JSON_VALUES)
      throw refusal(`the row holds more than ${formatCount(MAX_JSON_VALUES)} values`);
    parser.write(parsed);
  };
  parser.onValue = ({ value }): void => {
    if (!isJsonObject(value) || value instanceof LosslessNumber) throw refusal("a row must be a JSON object");
    const names = Object.keys(value);
    if (!header || !isDeepStrictEqual(names, header.names))
      header = { line: at.recordLine, record: at.records + 1, names };
    ready.push({
      line: at.recordLine,
      position: ++at.records,
      header,
      cells: Object.values(value).map(cellOf),
    });
    Object.assign(at, { rowLength: 0, values: 0 });
  };

  function feed(text: string): void {
    try {
      tokenizer.write(text);
    } catch (error) {
      if (isUserError(error)) throw error;
      throw refusal(
        `this is not valid JSON (${(error as Error).message.replace(/ (at chunk|in state).*/s, "")})`,
      );
    }
  }

  for await (const piece of pieces) {
    for (const [text] of piece.matchAll(/[^\n]*\n|[^\n]+/g)) {
      at.rowLength += text.length;
      feed(text);
      if (at.rowLength > MAX_ROW_LENGTH) throw refusal(`the row is longer than ${MAX_ROW_MIB} MiB`);
      if (text.endsWith("\n")) at.line++;
    }
    yield* ready.splice(0);
  }
  try {
    tokenizer.end();
    parser.end();
  } catch {
    throw refusal("the file ends in the middle of its JSON. It may have been cut short");
  }
}
