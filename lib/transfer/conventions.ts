export const CONVENTIONS = {
  dateOrder: ["dmy", "mdy"],
  decimalMark: ["point", "comma"],
  repeatedHour: ["first", "second"],
} as const;
export type Convention = keyof typeof CONVENTIONS;

/** How a file spells what can be spelled in two ways. */
export type Conventions = Partial<Record<Convention, string>>;

/** What a cell means under each choice that fits it. */
export type Readings = { convention: Convention; values: Record<string, string> };

/** The value itself, where the conventions make no difference to it. */
export type Choose = (readings: string | Readings) => string;

/** A cell that cannot be read. The message continues a sentence that starts with its text. */
export class BadCell extends Error {}

const DOUBTS: Record<Convention, string> = {
  dateOrder:
    "may have the day or the month first, and no other date in the file settles it. Give the date order: --date-order dmy or mdy",
  decimalMark:
    "may hold a decimal mark or a thousands separator, and no other number in the file settles it. Give the decimal mark: --decimal-mark point or comma",
  repeatedHour:
    "happened twice, as the clocks went back. Export times with their offsets, or give the repeated hour: --repeated-hour first or second",
};

/** A cell that reads in two ways. */
export class AmbiguousCell extends BadCell {
  constructor(readonly convention: Convention) {
    super(DOUBTS[convention]);
  }
}

export const CHOICE_NAMES: Record<string, string> = {
  dmy: "the day first",
  mdy: "the month first",
  point: "a decimal point",
  comma: "a decimal comma",
  first: "the first of a repeated hour",
  second: "the second of a repeated hour",
};

/** A cell that reads in one way only settles its convention in `known`, for the whole file. */
export function chooser(known: Conventions): Choose {
  return (readings) => {
    if (typeof readings === "string") return readings;
    const { convention, values } = readings;
    const settled = known[convention];
    const value = settled && values[settled];
    if (value) return value;

    const [fitting = "", another] = Object.keys(values);
    if (another) throw new AmbiguousCell(convention);
    if (settled) {
      throw new BadCell(`has ${CHOICE_NAMES[fitting]}, but the file is read with ${CHOICE_NAMES[settled]}`);
    }
    known[convention] = fitting;
    return values[fitting] as string;
  };
}
