import { ask } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { cellReader } from "@/db/explore/read-cells";
import { signalNames } from "@/db/signals/store";
import { signalExtent } from "@/db/signals/summaries";
import { UserError } from "@/lib/errors";
import { type Cell, compareValues, estimateCell, type KeyValue } from "@/lib/explore/cells";
import type { Split } from "@/lib/explore/links";
import { MEASURE_NAMES, MEASURES, type Measure, type MeasureName } from "@/lib/explore/measures";
import type { Metric } from "@/lib/game";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import { SIGNAL_PREFIX, signalMeasure, signalOf } from "@/lib/signals/measure";
import type { Estimate } from "@/lib/stats/estimate";
import type { Status } from "@/lib/summaries/status";
import type { Context } from "@/server/context";
import type { Sources } from "@/server/copy/cache";

/** Every measure that can be asked for now, by name. */
export async function knownMeasures({ db }: Context): Promise<Map<string, Measure>> {
  const signals = await db.read("signal names", signalNames);
  return new Map([
    ...MEASURE_NAMES.map((name: MeasureName) => [name, MEASURES[name]] as const),
    ...signals.map((name) => [SIGNAL_PREFIX + name, signalMeasure(name)] as const),
  ]);
}

/** A measure's name in its one spelling. A signal needs no prefix unless a built-in measure has its name. */
export function measureName(known: Map<string, Measure>, given: string): string {
  const typed = given.toLowerCase();
  return known.has(typed) ? typed : SIGNAL_PREFIX + typed;
}

export function measureNamed(known: Map<string, Measure>, name: string): Measure {
  const measure = known.get(measureName(known, name));
  if (!measure) throw new UserError(`measure must be one of ${[...known.keys()].join(", ")}.`);
  return measure;
}

/** The measure of a name that was once known. A signal keeps its measure when its values are removed. */
export function storedMeasure(name: string): Measure {
  return name.startsWith(SIGNAL_PREFIX)
    ? signalMeasure(name.slice(SIGNAL_PREFIX.length))
    : MEASURES[name as MeasureName];
}

/** The times of the oldest and newest data that a measure reads. */
export async function extentOf(
  { context, copy, status }: Sources,
  measure: Measure,
): Promise<Pick<Status, "oldestAt" | "newestAt">> {
  const signal = signalOf(measure);
  return signal === undefined ? status : signalExtent(copy, signal, context.now());
}

/** The most values that are told apart. */
const MOST_NAMES = { alone: 24, paired: 12 };
const MOST_DATES = { alone: 366, paired: 92 };

/** A dimension with too many values in the view keeps those with the most messages. */
export function splitsOf(copy: Copy, view: View, by: DimensionName[]): Promise<Split[]> {
  const split = async (dimension: DimensionName): Promise<Split> => {
    const { kind, values } = DIMENSIONS[dimension];
    if (values) return { dimension };
    const most = (kind === "day" || kind === "week" ? MOST_DATES : MOST_NAMES)[
      by.length > 1 ? "paired" : "alone"
    ];
    const sizes = await ask(copy, { view, by: [dimension], aggregates: ["messages"] });
    if (sizes.length <= most) return { dimension };
    sizes.sort((a, b) => b.messages - a.messages || (a[dimension] < b[dimension] ? -1 : 1));
    return { dimension, kept: sizes.slice(0, most).map((row) => String(row[dimension])) };
  };
  return Promise.all(by.map(split));
}

export type MeasuredRow = Estimate & { key: KeyValue[]; players: number; cell: Cell };

export type Measured = { splits: Split[]; overall: Estimate & { players: number }; rows: MeasuredRow[] };

export type Asked = { measure: Measure; view: View; metric?: Metric; by?: DimensionName[]; splits?: Split[] };

export function labelsOf(splits: Split[], key: KeyValue[]): string[] {
  return splits.map(({ dimension }, index) =>
    key[index] === null ? "Other" : DIMENSIONS[dimension].show(String(key[index])),
  );
}

/** Gives a measure's rows for any splits, in their values' order. */
export async function rowsReader(
  copy: Copy,
  { measure, view, metric = "composite" }: Asked,
): Promise<(splits: Split[]) => Promise<MeasuredRow[]>> {
  const read = await cellReader(copy, measure.source(metric), view);
  return async (splits) => {
    const inOrder = (a: Cell, b: Cell): number =>
      splits.reduce(
        (order, { dimension }, index) =>
          order || compareValues(dimension, a.key[index] ?? null, b.key[index] ?? null),
        0,
      );
    // Values that overlap cannot be taken as one: a message would count once for each.
    const isSound = ({ key }: Cell): boolean =>
      splits.every(({ dimension }, index) => key[index] !== null || !DIMENSIONS[dimension].overlaps);
    const cells = (await read(splits)).filter(isSound).sort(inOrder);
    return cells.map((cell) => ({
      key: cell.key,
      ...estimateCell(measure, cell),
      players: cell.players,
      cell,
    }));
  };
}

/** Any measure under any view, overall and by up to two dimensions, with intervals that treat the player as the unit. */
export async function measureBy(copy: Copy, asked: Asked): Promise<Measured> {
  const [read, splits] = await Promise.all([
    rowsReader(copy, asked),
    asked.splits ?? splitsOf(copy, asked.view, asked.by ?? []),
  ]);
  const [whole, rows] = await Promise.all([read([]), splits.length > 0 ? read(splits) : undefined]);
  const {
    key: _key,
    cell: _cell,
    ...overall
  } = whole[0] ?? { ...estimateCell(asked.measure, undefined), players: 0, key: [], cell: null };
  return { splits, overall, rows: rows ?? whole };
}
