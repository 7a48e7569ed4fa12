import type { FormatName } from "@/lib/format";
import type { Interval } from "@/lib/stats/estimate";

/** What every chart takes. `label` is its accessible name, and names its CSV. */
export type ChartProps = { label: string; format: FormatName; height?: number };

/** One value for each position on the chart's horizontal axis. Null is a gap. */
export type Series = {
  label: string;
  color: string;
  values: (number | null)[];
  /** Areas stack on areas, and bars on bars. */
  kind?: "line" | "step" | "area" | "bar";
  band?: (Interval | null)[];
  /** The same figure in the previous period. */
  previous?: (number | null)[];
  dashed?: boolean;
  /** Marks every point. */
  marked?: boolean;
  /** Drawn thin, behind the series that matters most. */
  faint?: boolean;
};

/** A labelled line across a chart, such as a limit. */
export type Guide = { value: number; label: string };

export type Axis = { domain: Interval; ticks: number[]; tickLabel: (value: number) => string; log?: boolean };

/** A rectangle in the units of the axes. */
export type Box = { x: Interval; y: Interval };

/** The mark under the pointer. A hit without `y` spans the chart's height. */
export type Hit = {
  x: Interval;
  y?: Interval;
  title: string;
  rows: { label: string; text: string; color?: string }[];
  notes?: string[];
  href?: string;
};

/** The pointer's place, and the rectangle within a few pixels of it. */
export type Probe = { x: number; y: number; near: Box };
