import { BadCell, type Readings } from "@/lib/transfer/conventions";

const NO_MARK = /^[+-]?\d+(e[+-]?\d{1,3})?$/i;
const WITH_POINT = /^[+-]?(\d+\.\d*|\.\d+)(e[+-]?\d{1,3})?$|^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/i;
const WITH_COMMA = /^[+-]?(\d+,\d*|,\d+)(e[+-]?\d{1,3})?$|^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/i;
const SPACED_THOUSANDS = /(?<=\d)[ '’](?=\d{3}(\D|$))/g;
const NAN = /^nan$/i;

function readPlain(text: string): string | Readings | undefined {
  const [point, comma] = [WITH_POINT.test(text), WITH_COMMA.test(text)];
  if (!point && !comma) return NAN.test(text) ? "NaN" : NO_MARK.exec(text)?.[0];
  const values: Readings["values"] = {};
  if (point) values.point = text.includes(",") ? text.replaceAll(",", "") : text;
  if (comma) values.comma = text.replaceAll(".", "").replace(",", ".");
  return { convention: "decimalMark", values };
}

/** Stays text, so that no digit is lost. NaN is a number here, as it is in the game's tables. */
export function readNumber(text: string, remedy = "Correct it, or leave the cell empty"): string | Readings {
  const readings =
    readPlain(text) ?? readPlain(text.normalize("NFKC").replace("−", "-").replace(SPACED_THOUSANDS, ""));
  if (readings === undefined) throw new BadCell(`is not a number. ${remedy}`);
  return readings;
}

export function within(number: string, largest = Number.POSITIVE_INFINITY): string {
  if (Math.abs(Number(number)) > largest) throw new BadCell(`is too large: the column ends at ${largest}`);
  return number;
}

/** Spreadsheets and data frames write 12 as 12.0 or 1.2E+01. */
export function wholeNumber(number: string): string {
  if (!Number.isInteger(Number(number))) throw new BadCell("is not a whole number");
  return String(Number(number));
}

/** A double holds no more than 15 digits for sure, so a longer id counts only if each is written out. */
export function bigInteger(number: string): string {
  if (!(Math.abs(Number(number)) > Number.MAX_SAFE_INTEGER)) return wholeNumber(number);
  const digits = /^[+-]?\d+(?=(\.0*)?$)/.exec(number)?.[0];
  if (!digits)
    throw new BadCell(
      "has lost digits, as long ids do in a spreadsheet. Import the original export, or remove the id column",
    );
  const value = BigInt(digits);
  if (BigInt.asIntN(64, value) !== value)
    throw new BadCell(`is too large: the column ends at ${2n ** 63n - 1n}`);
  return String(value);
}
