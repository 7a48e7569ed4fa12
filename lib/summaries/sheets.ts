import { type Metric, STATE_METRICS, type StateMetric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Packed } from "@/lib/summaries/packed";
import { gridsOf } from "@/lib/summaries/parts/grids";
import { PART_NAMES, type PartName, type Slice } from "@/lib/summaries/slice";

// A slice is stored and cached as sheets, one for each part. The largest part, `players`, has four more:
// its columns of absolute differences in single metrics, which it holds only when they are asked for by name.

export type ColumnSheet = `${StateMetric}Absolute`;
export type SheetName = PartName | ColumnSheet;

export const COLUMN_SHEETS: ColumnSheet[] = STATE_METRICS.map((metric) => `${metric}Absolute` as const);
export const SHEET_NAMES: SheetName[] = [...PART_NAMES, ...COLUMN_SHEETS];

/** The preset ranges need these only from blocks and hours. A view that needs them by day reads them from Postgres. */
export const SELDOM_BY_DAY: SheetName[] = [
  "latencyByHour",
  "latestScores",
  ...COLUMN_SHEETS,
  ...STATE_METRICS.flatMap(gridsOf),
];

/** What the players' totals in a metric need. */
export function playerSheets(metric: Metric): ("players" | ColumnSheet)[] {
  return metric === "composite" ? ["players"] : ["players", `${metric}Absolute`];
}

export function toSheets(parts: Slice["parts"]): Record<SheetName, Packed> {
  const { players } = parts;
  const none = new Uint8Array();
  const own = Object.entries(players.columns).filter(
    ([name]) => !COLUMN_SHEETS.includes(name as ColumnSheet),
  );
  return {
    ...parts,
    players: { ...players, columns: Object.fromEntries(own) },
    ...recordOf(COLUMN_SHEETS, (name) => ({
      segments: none,
      starts: none,
      key: none,
      columns: { [name]: players.columns[name] },
    })),
  };
}

export function toParts(sheets: Partial<Record<SheetName, Packed>>): Partial<Record<PartName, Packed>> {
  const { players } = sheets;
  const more = COLUMN_SHEETS.flatMap((name) => sheets[name] ?? []).map(({ columns }) => columns);
  if (!players || more.length === 0) return sheets;
  return { ...sheets, players: { ...players, columns: Object.assign({}, players.columns, ...more) } };
}
