import type { LegendEntry } from "@/components/charts/legend";
import { DASHED, DOTTED } from "@/components/charts/series-marks";
import type { Hit, Series } from "@/components/charts/types";
import type { Column } from "@/components/ui/table";
import { TONE_COLORS } from "@/lib/colors";
import { type FormatName, formatAs, formatInterval } from "@/lib/format";

export function seriesLegend(series: Series[]): LegendEntry[] {
  const entries = series.map(({ label, color, kind, dashed }, shape) =>
    kind === "area" || kind === "bar"
      ? { label, color }
      : { label, color, shape, dash: dashed ? DASHED : undefined },
  );
  const previous = { label: "Previous period", color: TONE_COLORS.neutral, dash: DOTTED };
  if (series.some((one) => one.previous)) return [...entries, previous];
  return entries.length > 1 ? entries : [];
}

export function seriesTooltip(series: Series[], index: number, format: FormatName): Hit["rows"] {
  return series.flatMap(({ label, color, values, band, previous }) => {
    const interval = band?.[index] ? ` (${formatInterval(band[index], format)})` : "";
    const now = { label, color, text: formatAs(format, values[index]) + interval };
    return previous ? [now, { label: `${label}, previous`, text: formatAs(format, previous[index]) }] : [now];
  });
}

/** Columns of a table whose rows are the positions on the axis. */
export function seriesColumns(series: Series[], format: FormatName): Column<number>[] {
  const column = (header: string, value: Column<number>["value"]): Column<number> => ({
    header,
    format,
    value,
  });
  return series.flatMap(({ label, values, band, previous }) => [
    column(label, (index) => values[index]),
    ...(band
      ? ["low", "high"].map((end, side) => column(`${label}, ${end}`, (index) => band[index]?.[side]))
      : []),
    ...(previous ? [column(`${label}, previous`, (index) => previous[index])] : []),
  ]);
}
