import { playerIdSchema } from "@/lib/player-id";
import { NAME_RULE, signalName } from "@/lib/signals/signal";
import { checkedCohort, cohortFromSheet } from "@/lib/transfer/cohort-names";
import { BadCell, type Conventions, chooser } from "@/lib/transfer/conventions";
import { readDocument } from "@/lib/transfer/documents";
import { bigInteger, readNumber, wholeNumber, within } from "@/lib/transfer/numbers";
import type { Column } from "@/lib/transfer/tables";
import { timeReader } from "@/lib/transfer/times";

const NO_VALUE = /^(null|none|#?n\/?a|\\n|-)$/i;
/** No number, id or time is this long, and a longer text would only slow their patterns down. */
const LONGEST_VALUE = 100;

export type Spelling = {
  /** Grows as cells settle more of them. */
  conventions: Conventions;
  timeZone: string;
  /** People edit a sheet. A program wrote JSON, whose names are taken as they are. */
  sheet: boolean;
};

export type CellReader = {
  read: (column: Column, text: string | null) => string | null;
  zonelessTimes: () => number;
};

function readUuid(text: string): string {
  const id = playerIdSchema.safeParse(text);
  if (id.success) return id.data;
  throw new BadCell("is not a UUID, which looks like 3f2b8c1e-5a47-4d09-9c3e-7b1a6e0d2f58");
}

function readSignalName(text: string): string {
  const name = signalName(text);
  if (name) return name;
  throw new BadCell(`is not ${NAME_RULE}`);
}

const ANSWERS = new Map(Object.entries({ true: "1", yes: "1", false: "0", no: "0" }));

/** Turns a file's cells into the text that Postgres reads, or throws a `BadCell`. */
export function cellReader({ conventions, timeZone, sheet }: Spelling): CellReader {
  const choose = chooser(conventions);
  const readTime = timeReader(timeZone, choose);
  let zonelessTimes = 0;

  /** A number, a percentage, or a yes or no. */
  function readSignalValue(text: string): string {
    const digits = text.replace(/\s*%$/, "");
    const number = Number(
      ANSWERS.get(text.toLowerCase()) ?? choose(readNumber(digits, "Correct it, or remove the row")),
    );
    if (Number.isNaN(number)) throw new BadCell("is not a number");
    return String(digits === text ? number : Number((number / 100).toPrecision(15)));
  }

  function readPlain({ type, largest }: Column, text: string): string {
    if (type === "float8") return within(readSignalValue(text), largest);
    if (type === "uuid") return readUuid(text);
    if (type === "timestamptz") {
      const { time, zoneless } = readTime(text);
      if (zoneless) zonelessTimes++;
      return time;
    }
    const number = within(choose(readNumber(text)), largest);
    if (type === "bigint") return bigInteger(number);
    return type === "numeric" ? number : wholeNumber(number);
  }

  function readGiven(column: Column, written: string): string | null {
    const text = written.trim();
    if (column.name === "name") return text ? readSignalName(text) : null;
    if (column.type === "text" && !sheet) return checkedCohort(written);
    if (!text) return null;
    if (column.type === "text") return checkedCohort(cohortFromSheet(written));
    if (column.type === "jsonb") return readDocument(text);
    if (text.length > LONGEST_VALUE) throw new BadCell(`is longer than ${LONGEST_VALUE} characters`);
    return NO_VALUE.test(text) ? null : readPlain(column, text);
  }

  return {
    read: (column, text): string | null => {
      const value = text === null ? null : readGiven(column, text);
      if (value === null && column.required) throw new BadCell("holds no value, and every row needs one");
      return value;
    },
    zonelessTimes: () => zonelessTimes,
  };
}
