import type { ReactNode } from "react";
import {
  CartesianGrid,
  ComposedChart,
  DefaultZIndexes,
  useChartWidth,
  XAxis,
  YAxis,
  ZIndexLayer,
} from "recharts";
import { contains, sample } from "@/components/charts/axes";
import { Guides } from "@/components/charts/guides";
import { PointerLayer, type PointerProps } from "@/components/charts/pointer-layer";
import type { Axis, Guide } from "@/components/charts/types";

type Props = PointerProps & {
  x: Axis;
  y: Axis;
  hideY?: boolean;
  /** Labels every tick, as categories need. */
  everyTick?: boolean;
  limits?: Guide[];
  xGuides?: Guide[];
  children: ReactNode;
};

const MARGIN = { top: 16, right: 8, bottom: 0, left: 0 };
const Y_AXIS_ROOM = 40;
const SLANTED = { angle: -35, textAnchor: "end", height: 62 } as const;
const TICK = { fontSize: 11, fill: "var(--color-muted)" };

function axisProps({ domain, ticks, tickLabel, log }: Axis): object {
  const scale = log ? "log" : "linear";
  return {
    type: "number",
    domain,
    ticks,
    tickFormatter: tickLabel,
    scale,
    allowDataOverflow: true,
    tick: TICK,
    tickLine: false,
  };
}

function labelWidth({ ticks, tickLabel }: Axis): number {
  return 14 + 6.5 * Math.max(2, ...ticks.map((tick) => tickLabel(tick).length));
}

/** Where labels do not fit, categories slant and other ticks thin out evenly. */
function HorizontalAxis({ axis, everyTick }: { axis: Axis; everyTick?: boolean }): ReactNode {
  const room = Math.max(2, Math.floor(((useChartWidth() ?? 0) - Y_AXIS_ROOM) / labelWidth(axis)));
  const slant = everyTick && axis.ticks.length > room ? SLANTED : undefined;
  const ticks = everyTick ? axis.ticks : sample(axis.ticks, room);
  return (
    <XAxis
      dataKey="x"
      {...axisProps({ ...axis, ticks })}
      height={22}
      stroke="var(--color-line-strong)"
      interval={everyTick ? 0 : "preserveStartEnd"}
      {...slant}
    />
  );
}

/** Two numeric axes with their grid, guides and pointer. The children are the marks. */
export function Plot({
  x,
  y,
  hideY,
  everyTick,
  limits = [],
  xGuides = [],
  hitAt,
  onDrag,
  children,
}: Props): ReactNode {
  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      margin={MARGIN}
      accessibilityLayer={false}
      className="touch-pan-y **:outline-none"
    >
      {!hideY && <CartesianGrid vertical={false} stroke="var(--color-line)" syncWithTicks />}
      <HorizontalAxis axis={x} everyTick={everyTick} />
      <YAxis {...axisProps(y)} hide={hideY} width={labelWidth(y)} axisLine={false} interval={0} />
      {children}
      <ZIndexLayer zIndex={DefaultZIndexes.label}>
        <Guides
          horizontal={limits.filter(({ value }) => contains(y.domain, value))}
          vertical={xGuides.filter(({ value }) => contains(x.domain, value))}
        />
        <PointerLayer hitAt={hitAt} onDrag={onDrag} />
      </ZIndexLayer>
    </ComposedChart>
  );
}
