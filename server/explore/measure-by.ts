import { ask } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import type { Split } from "@/db/explore/player-sums";
import { cellReader } from "@/db/explore/read-cells";
import { UserError } from "@/lib/errors";
import { type Cell, estimateCell, type KeyValue } from "@/lib/explore/cells";
import { MEASURE_NAMES, MEASURES, type Measure, type MeasureName } from "@/lib/explore/measures";
import type { Metric } from "@/lib/game";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import type { Estimate } from "@/lib/stats/estimate";
import type { Context } from "@/server/context";

/** Every measure that can be asked for now, by name. */
export async function knownMeasures(_context: Context): Promise<Map<string, Measure>> {
  return new Map(MEASURE_NAMES.map((name: MeasureName) => [name, MEASURES[name]]));
}

export function measureNamed(known: Map<string, Measure>, name: string): Measure {
  const measure = known.get(name) ?? known.get(name.toLowerCase());
  if (!measure) throw new UserError(`measure must be one of ${[...known.keys()].join(", ")}.`);
  return measure;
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

function compareKeys(splits: Split[], a: KeyValue[], b: KeyValue[]): number {
  for (const [index, { dimension }] of splits.entries()) {
    const [first, second, { values }] = [a[index] ?? null, b[index] ?? null, DIMENSIONS[dimension]];
    if (first === second) continue;
    if (first === null || second === null) return first === null ? 1 : -1;
    if (values) return values.indexOf(String(first)) - values.indexOf(String(second));
    return String(first).localeCompare(String(second), "en", { numeric: true });
  }
  return 0;
}

/** Any measure under any view, overall and by up to two dimensions, with intervals that treat the player as the unit. */
export async function measureBy(
  copy: Copy,
  { measure, view, metric = "composite", by = [], ...given }: Asked,
): Promise<Measured> {
  const [read, splits] = await Promise.all([
    cellReader(copy, measure.source(metric), view),
    given.splits ?? splitsOf(copy, view, by),
  ]);
  const [whole, cells] = await Promise.all([read([]), splits.length > 0 ? read(splits) : undefined]);
  return {
    splits,
    overall: { ...estimateCell(measure, whole[0]), players: whole[0]?.players ?? 0 },
    rows: (cells ?? whole)
      .sort((a, b) => compareKeys(splits, a.key, b.key))
      .map((cell) => ({ key: cell.key, ...estimateCell(measure, cell), players: cell.players, cell })),
  };
}
