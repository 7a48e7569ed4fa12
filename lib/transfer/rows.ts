import { plural } from "@/lib/format";
import { misfitValue } from "@/lib/signals/signal";
import { type CellReader, cellReader, type Spelling } from "@/lib/transfer/cells";
import { AmbiguousCell, BadCell, type Convention } from "@/lib/transfer/conventions";
import { type Header, holdsNoRow, layoutOf, type RawRecord, type SheetLayout } from "@/lib/transfer/header";
import type { FileFacts, FilePosition, Problem } from "@/lib/transfer/summary";
import { type Cells, COLUMNS, type Importable } from "@/lib/transfer/tables";

const QUOTED_LENGTH = 40;
/** Each record of a JSON file can bring new names. */
const EXTRA_COLUMNS_NAMED = 50;

export type Row = FilePosition & { cells: Cells };

type RowReading =
  | { status: "read"; row: Row }
  | { status: "skipped" }
  /** `doubt` is the convention that would make the row readable. */
  | { status: "bad"; problem: Problem; doubt?: Convention };

type ColumnFacts = Pick<FileFacts, "extraColumns" | "absentColumns" | "zonelessTimes">;

type RowReader = {
  /** Refuses a header that lacks a required column. */
  meet: (header: Header) => SheetLayout;
  read: (record: RawRecord) => RowReading;
  facts: () => ColumnFacts;
};

/** Spread and joined, because a slice would keep the whole text in memory. */
function excerpt(text: string): string {
  const start = [...text.slice(0, QUOTED_LENGTH)].join("").replace(/\p{Cc}/gu, "\uFFFD");
  return text.length > QUOTED_LENGTH ? `${start}…` : start;
}

function quoted(text: string | null): string {
  return text ? `“${excerpt(text)}”` : "the cell";
}

/** A row that is too short was cut, and one that is too long has slipped: neither can be trusted. */
function misfit({ cells, header: { names } }: RawRecord): string | undefined {
  const fits = !names.slice(cells.length).some(Boolean) && !cells.slice(names.length).some(Boolean);
  return fits ? undefined : `has ${plural(cells.length, "cell")}, and the header has ${names.length}`;
}

/** Reads on past a bad cell, because a later one may settle a convention. */
function readCells(table: Importable, record: RawRecord, places: number[], reader: CellReader): RowReading {
  const { line, position } = record;
  const cells: Cells = [];
  let bad: RowReading | undefined;
  for (const [index, column] of COLUMNS[table].entries()) {
    const text = record.cells[places[index] as number] ?? null;
    try {
      const cell = reader.read(column, text);
      const cause = column.name === "value" && !bad && misfitValue(cells[0] as string, Number(cell));
      if (cause) throw new BadCell(cause);
      cells.push(cell);
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      const problem = { line, position, column: column.name, message: `${quoted(text)} ${error.message}` };
      bad ??= {
        status: "bad",
        problem,
        doubt: error instanceof AmbiguousCell ? error.convention : undefined,
      };
    }
  }
  return bad ?? { status: "read", row: { line, position, cells } };
}

export function rowReader(table: Importable, spelling: Spelling): RowReader {
  const reader = cellReader(spelling);
  const layouts = new WeakMap<Header, SheetLayout>();
  const extra = new Set<string>();
  const absent = new Set(COLUMNS[table].map(({ name }) => name));

  function meet(header: Header): SheetLayout {
    const known = layouts.get(header);
    if (known) return known;
    const layout = layoutOf(table, header);
    for (const name of layout.extra) extra.add(extra.size < EXTRA_COLUMNS_NAMED ? excerpt(name) : "…");
    for (const [index, { name }] of COLUMNS[table].entries())
      if (layout.places[index] !== -1) absent.delete(name);
    layouts.set(header, layout);
    return layout;
  }

  return {
    meet,
    read: (record): RowReading => {
      if (spelling.sheet && holdsNoRow(record.cells)) return { status: "skipped" };
      const cause = misfit(record);
      if (!cause) return readCells(table, record, meet(record.header).places, reader);
      const { line, position } = record;
      return { status: "bad", problem: { line, position, column: null, message: `the row ${cause}` } };
    },
    facts: (): ColumnFacts => ({
      extraColumns: [...extra],
      absentColumns: [...absent],
      zonelessTimes: reader.zonelessTimes(),
    }),
  };
}
