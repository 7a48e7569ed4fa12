import { ArrowDown, ArrowUp } from "lucide-react";
import type { Key, ReactNode } from "react";
import { Link, OptionalLink } from "@/components/ui/link";
import { PanelData } from "@/components/ui/panel-data";
import { ScrollArea } from "@/components/ui/scroll-area";
import type { CsvValue } from "@/lib/csv";
import { ABSENT, type FormatName, formatAs } from "@/lib/format";

export type Column<Row> = {
  header: string;
  /** Drawn in place of the header, such as an axis. */
  heading?: ReactNode;
  /** The raw value, as it goes into a CSV. A column without one, such as buttons, is left out of it. */
  value?: (row: Row) => CsvValue;
  format?: FormatName;
  cell?: (row: Row) => ReactNode;
  href?: (row: Row) => string | undefined;
  /** The key to sort by, which makes the header a link. */
  sort?: string;
  align?: "left" | "right";
  /** In characters. It keeps the columns still while live rows come and go. */
  width?: number;
  /** Only in the CSV, such as the ends of an interval that a cell shows together. */
  csvOnly?: boolean;
};

type Direction = "asc" | "desc";
type Sorting = {
  by: string;
  direction: Direction;
  href: (by: string, direction: Direction) => string;
};

type Props<Row> = {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey?: (row: Row) => Key;
  sorting?: Sorting;
  /** False where the panel's `csvHref` serves the download. */
  csv?: boolean;
};

function alignment<Row>({ align, format }: Column<Row>): string | undefined {
  return (align ?? (format ? "right" : "left")) === "right" ? "numeric" : undefined;
}

function Header<Row>({ column, sorting }: { column: Column<Row>; sorting?: Sorting }): ReactNode {
  const direction = sorting && sorting.by === column.sort ? sorting.direction : undefined;
  const Arrow = direction === "asc" ? ArrowUp : ArrowDown;
  return (
    <th
      scope="col"
      style={column.width ? { width: `${column.width}ch` } : undefined}
      className={alignment(column)}
      aria-sort={direction && `${direction}ending`}
    >
      {sorting && column.sort ? (
        <Link
          href={sorting.href(column.sort, direction === "desc" ? "asc" : "desc")}
          scroll={false}
          className={direction ? "inline-flex items-center gap-1 text-ink" : "hover:text-ink"}
        >
          {column.header}
          {direction && <Arrow size={12} className="shrink-0" />}
        </Link>
      ) : column.heading ? (
        <>
          <span className="sr-only">{column.header}</span>
          {column.heading}
        </>
      ) : (
        column.header
      )}
    </th>
  );
}

function content<Row>({ value, format, cell, href }: Column<Row>, row: Row): ReactNode {
  const raw = value?.(row);
  const shown = cell
    ? cell(row)
    : format && typeof raw === "number"
      ? formatAs(format, raw)
      : String(raw ?? ABSENT);
  return href ? <OptionalLink href={href(row)}>{shown}</OptionalLink> : shown;
}

export function csvRows<Row>(columns: Column<Row>[], rows: readonly Row[]): CsvValue[][] {
  const exported = columns.filter(({ value }) => value);
  return [
    exported.map(({ header }) => header),
    ...rows.map((row) => exported.map(({ value }) => value?.(row) ?? null)),
  ];
}

const COLUMNS_IN_VIEW = 4;

/** A wide table scrolls, so a late column that it is sorted by moves up to second place. */
function sortedInView<Row>(columns: Column<Row>[], sorting?: Sorting): Column<Row>[] {
  const place = sorting ? columns.findIndex(({ sort }) => sort === sorting.by) : -1;
  return place < COLUMNS_IN_VIEW
    ? columns
    : columns.toSpliced(place, 1).toSpliced(1, 0, ...columns.slice(place, place + 1));
}

export function Table<Row>({ label, columns, rows, rowKey, sorting, csv = true }: Props<Row>): ReactNode {
  const shown = sortedInView(
    columns.filter(({ csvOnly }) => !csvOnly),
    sorting,
  );
  return (
    <ScrollArea label={label} className="scroll-shades rounded-b-lg">
      {csv && <PanelData label={label} rows={csvRows(columns, rows)} />}
      <table className="data-table" aria-label={label}>
        <thead>
          <tr>
            {shown.map((column) => (
              <Header key={column.header} column={column} sorting={sorting} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey?.(row) ?? index}>
              {shown.map((column) => (
                <td key={column.header} className={alignment(column)}>
                  {content(column, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
