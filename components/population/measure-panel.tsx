import type { ReactNode } from "react";
import { Histogram } from "@/components/charts/histogram";
import { activeHref } from "@/components/population/links";
import { Panel } from "@/components/ui/panel";
import { METRIC_COLORS } from "@/lib/colors";
import type { Start } from "@/lib/explore/starters";
import { type FormatName, formatAs, formatPoints, plural } from "@/lib/format";
import type { Metric } from "@/lib/game";
import { MEASURE_LABELS } from "@/lib/population/labels";
import { BINS, binEdges, type StateMeasure } from "@/lib/population/measures";
import type { PopulationReport } from "@/lib/population/report";
import { HIGH_TENSION } from "@/lib/state/vocabulary";

type Look = { format: FormatName; xLabel: string; definition: string };

const POSTERIOR: Look = {
  format: "points",
  xLabel: "Posterior mean, in points",
  definition:
    "Each player's Bayesian score. The uncertainty is the average standard deviation of the posteriors: how unsure the scorer is about a typical player, not how much players differ.",
};

const level = (definition: string): Look => ({
  format: "number",
  xLabel: "Level (the last bar holds all above)",
  definition,
});

const LOOKS: Partial<Record<StateMeasure, Look>> = {
  composite: { ...POSTERIOR, definition: "The weighted sum of each player's four posterior means." },
  skip: {
    format: "share",
    xLabel: "Posterior mean",
    definition: "The chance that the companion skips a reply to this player.",
  },
  acuteStress: level("Stress that halves in about 3 messages."),
  chronicStress: level("Stress that halves in about 23 messages."),
  tension: level(`Accumulated surprise. Above ${HIGH_TENSION}, a boss encounter is near.`),
};

const STARTS: Partial<Record<StateMeasure, Start>> = {
  skip: { measure: "skip_rate" },
  acuteStress: { measure: "acute_stress" },
  chronicStress: { measure: "chronic_stress" },
  tension: { measure: "tension" },
};

export function MeasurePanel({
  report,
  measure,
}: {
  report: PopulationReport;
  measure: StateMeasure;
}): ReactNode {
  const { mean, bins, leftOut } = report.measures[measure];
  const { definition, format, xLabel } = LOOKS[measure] ?? POSTERIOR;
  const uncertainty = (report.uncertainty as Partial<Record<StateMeasure, number | null>>)[measure];
  const title = MEASURE_LABELS[measure];
  const summary = [
    `Mean ${formatAs(format, mean)}`,
    typeof uncertainty === "number" && `uncertainty ±${formatPoints(uncertainty)}`,
    leftOut > 0 && `${plural(leftOut, "player")} left out`,
  ];
  return (
    <Panel
      title={title}
      explore={STARTS[measure] ?? { measure: "posterior_mean", metric: measure as Metric }}
      definition={`${definition} Players whose value is absent or damaged are left out.`}
      summary={mean !== null && summary.filter(Boolean).join(" · ")}
      empty={mean === null && "No active player's state has a usable value."}
    >
      <Histogram
        {...{ format, xLabel }}
        label={`Players by ${title.toLowerCase()}`}
        countLabel="Players"
        height={140}
        color={(METRIC_COLORS as Partial<Record<StateMeasure, string>>)[measure]}
        guides={measure === "tension" ? [{ value: HIGH_TENSION, label: "Boss is near" }] : []}
        bins={Array.from({ length: BINS }, (_, bin) => {
          const [from, to] = binEdges(measure, bin);
          const count = bins[bin] ?? 0;
          return { from, to, count, href: count > 0 ? activeHref(report, { measure, bin }) : undefined };
        })}
      />
    </Panel>
  );
}
