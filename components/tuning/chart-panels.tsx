import type { ReactNode } from "react";
import { BarChart } from "@/components/charts/bar-chart";
import { LineChart } from "@/components/charts/line-chart";
import { TimeChart } from "@/components/charts/time-chart";
import type { Guide, Series } from "@/components/charts/types";
import { Panel } from "@/components/ui/panel";
import { SCORER_COLORS, TONE_COLORS } from "@/lib/colors";
import { CHAPTERS } from "@/lib/game";
import { chapterLabel, humanize } from "@/lib/labels";
import { recordOf } from "@/lib/records";
import { SIDES } from "@/lib/tuning/comparison";
import type { Gaps, ScenarioReport } from "@/lib/tuning/report";
import { scenarioHref } from "@/lib/tuning/scenario";

type Props = { report: ScenarioReport };

const SIDE_COLORS = { before: TONE_COLORS.neutral, after: SCORER_COLORS.bayesian };

function sidesOf(rows: Gaps[], figure: "mae" | "bias"): Series[] {
  return SIDES.map((side) => ({
    label: humanize(side),
    color: SIDE_COLORS[side],
    values: rows.map((row) => row[side][figure]),
  }));
}

function limitOn(id: "mae" | "premature", { criteria }: ScenarioReport): Guide[] {
  const value = criteria.find((row) => row.id === id)?.gate?.limit.value;
  return value === undefined ? [] : [{ value, label: `Limit ${value}` }];
}

export function GapPanels({ report }: Props): ReactNode {
  const { trend, byChapter } = report;
  return (
    <>
      <Panel title="Composite gap over time" summary="Lower is closer.">
        <TimeChart
          label="Composite gap over time"
          points={trend.map(({ start, end, partial }) => ({ start, end, partial }))}
          series={sidesOf(trend, "mae")}
          limits={limitOn("mae", report)}
          format="number"
          yLabel="Points apart"
        />
      </Panel>
      <Panel title="Composite bias by chapter" summary="Above zero, the Bayesian scorer runs high.">
        <BarChart
          label="Composite bias by chapter"
          categories={byChapter.map(({ chapter }) => chapterLabel(chapter))}
          series={sidesOf(byChapter, "bias")}
          format="number"
          xLabel="Chapter"
          yLabel="Points"
        />
      </Panel>
    </>
  );
}

export function MarginPanel({ report }: Props): ReactNode {
  const { curve, marginCost, scenario, filters } = report;
  // Of the margins that miss equally many, only the least that gives the fewest premature is worth taking.
  const points = curve.filter((point) => {
    const alike = curve.filter(({ missed }) => missed === point.missed);
    return point === alike.find(({ premature }) => premature === alike.at(-1)?.premature);
  });
  const withMargin = (margin: number): string =>
    scenarioHref(filters, {
      ...scenario,
      margins: margin === 0 ? undefined : recordOf(CHAPTERS, () => margin),
    });
  return (
    <Panel
      id="margins"
      title="What a margin costs"
      summary={`${marginCost?.sentence ?? ""} Click a point to take its margin.`}
      definition="Each point is one margin in every chapter, in steps of half a point, with the rest of the scenario as it is. A margin's cost is fair when it removes at least as many premature thresholds as it adds missed ones."
    >
      <LineChart
        label="Premature against missed thresholds"
        x={points.map(({ missed }) => missed)}
        series={[
          {
            label: "Premature",
            marked: true,
            color: SCORER_COLORS.bayesian,
            values: points.map(({ premature }) => premature),
          },
        ]}
        notes={points.map(({ margin }) => `Margin ${margin}`)}
        hrefs={points.map(({ margin }) => withMargin(margin))}
        limits={limitOn("premature", report)}
        xGuides={report.summary.length > 0 ? [{ value: report.after.missed, label: "This scenario" }] : []}
        format="count"
        xFormat="count"
        xLabel="Missed thresholds"
        yLabel="Premature thresholds"
      />
    </Panel>
  );
}
