import type { ReactNode } from "react";
import { LineChart } from "@/components/charts/line-chart";
import type { Series } from "@/components/charts/types";
import { whyMissing } from "@/components/state/reading-text";
import { Panel } from "@/components/ui/panel";
import { SCORER_COLORS, TONE_COLORS } from "@/lib/colors";
import { formatAs, formatInterval, formatPoints } from "@/lib/format";
import type { StateMetric } from "@/lib/game";
import { humanize } from "@/lib/labels";
import { credibleInterval, densityAt, densityGrid } from "@/lib/state/credible";
import { posteriorMean } from "@/lib/state/derived";
import { priorOf } from "@/lib/state/priors";
import type { StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

type Props = { state: StateReading; quantity: StateMetric | "skip"; deterministic?: number | null };

const DEFINITION =
  "The curve is what the Bayesian scorer believes: the higher, the likelier that value. The shaded part is its central 95% credible interval, and the dashed curve is where a new player of this chapter would start.";

export function PosteriorPanel({ state, quantity, deterministic = null }: Props): ReactNode {
  const title = `${humanize(quantity)} posterior`;
  const posterior = valueOrNull(state[quantity]);
  if (!posterior) return <Panel title={title} empty={whyMissing(state[quantity])} />;

  const [scale, format] = quantity === "skip" ? ([1, "share"] as const) : ([100, "points"] as const);
  const [low, high] = credibleInterval(posterior);
  const grid = densityGrid(posterior, low, high);
  const values = grid.map((x) => densityAt(posterior, x));
  const chapter = valueOrNull(state.chapter);
  const series: Series[] = [
    {
      label: "Posterior",
      color: SCORER_COLORS.bayesian,
      values,
      band: grid.map((x, index) => (x >= low && x <= high ? [0, values[index] ?? 0] : null)),
    },
  ];
  if (chapter) {
    const prior = grid.map((x) => densityAt(priorOf(chapter, quantity), x));
    series.push({
      label: `Chapter ${chapter} prior`,
      color: TONE_COLORS.neutral,
      dashed: true,
      values: prior,
    });
  }
  return (
    <Panel
      title={title}
      definition={DEFINITION}
      summary={`${formatAs(format, scale * posteriorMean(posterior))}, 95% interval ${formatInterval([scale * low, scale * high], format)}`}
    >
      <LineChart
        label={title}
        x={grid.map((x) => scale * x)}
        xFormat={format}
        xLabel={quantity === "skip" ? "Chance" : "Points"}
        xGuides={
          deterministic === null
            ? []
            : [{ value: deterministic, label: `Deterministic ${formatPoints(deterministic)}` }]
        }
        series={series}
        format="number"
        height={140}
        hideY
      />
    </Panel>
  );
}
