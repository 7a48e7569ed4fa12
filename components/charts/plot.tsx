import type { ReactNode } from "react";
import { CartesianGrid, ComposedChart, DefaultZIndexes, XAxis, YAxis, ZIndexLayer } from "recharts";
import { contains } from "@/components/charts/axes";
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
  const yWidth = 14 + 6.5 * Math.max(2, ...y.ticks.map((tick) => y.tickLabel(tick).length));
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
      <XAxis
        dataKey="x"
        {...axisProps(x)}
        height={22}
        stroke="var(--color-line-strong)"
        minTickGap={14}
        interval={everyTick ? 0 : "preserveStartEnd"}
      />
      <YAxis {...axisProps(y)} hide={hideY} width={yWidth} axisLine={false} interval={0} />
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
