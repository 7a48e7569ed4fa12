import { recordOf } from "@/lib/records";
import { narrowest, type Packed, shareEqualColumns } from "@/lib/summaries/packed";

const INITIAL_ROWS = 256;

/** Collects whole numbers by segment and key. A row's cells lie side by side, in the order of `names`. */
export class Tally<Name extends string> {
  private cells: Float64Array;
  private used = 0;
  private readonly rowsBySegment: Map<number, number>[] = [];
  private readonly earlierRows = new Map<number, number>();

  constructor(private readonly names: readonly Name[]) {
    this.cells = new Float64Array(INITIAL_ROWS * names.length);
  }

  /** The position of the row's first cell. A new row holds zeros. */
  row(segment: number, key: number): number {
    this.rowsBySegment[segment] ??= new Map();
    const rows = this.rowsBySegment[segment];
    const known = rows.get(key);
    if (known !== undefined) return known;

    if (this.used === this.cells.length) {
      const larger = new Float64Array(2 * this.used);
      larger.set(this.cells);
      this.cells = larger;
    }
    rows.set(key, this.used);
    this.used += this.names.length;
    return this.used - this.names.length;
  }

  /** Gives a key a new row, beside those that it has. */
  anotherRow(segment: number, key: number): number {
    const earlier = this.row(segment, key);
    this.rowsBySegment[segment]!.delete(key);
    const row = this.row(segment, key);
    this.earlierRows.set(row, earlier);
    return row;
  }

  get(cell: number): number {
    return this.cells[cell]!;
  }

  set(cell: number, value: number): void {
    this.cells[cell] = value;
  }

  add(cell: number, amount: number): void {
    this.cells[cell]! += amount;
  }

  raise(cell: number, value: number): void {
    if (value > this.cells[cell]!) this.cells[cell] = value;
  }

  pack(): Packed<Name> {
    const [segments, starts, keys, positions]: [number[], number[], number[], number[]] = [[], [], [], []];
    this.rowsBySegment.forEach((rows, segment) => {
      segments.push(segment);
      starts.push(keys.length);
      for (const key of new Float64Array(rows.keys()).sort()) {
        for (let row = rows.get(key); row !== undefined; row = this.earlierRows.get(row)) {
          keys.push(key);
          positions.push(row);
        }
      }
    });
    return {
      segments: narrowest(segments),
      starts: narrowest([...starts, keys.length]),
      key: narrowest(keys),
      columns: shareEqualColumns(
        recordOf(this.names, (_, column) => narrowest(positions.map((row) => this.cells[row + column]!))),
      ),
    };
  }
}

/** Each column's distance from the start of its row. */
export function offsetsOf<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return recordOf(names, (_, offset) => offset);
}
