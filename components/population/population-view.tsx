import type { ReactNode } from "react";
import { ByChapterPanel, MoodByPatternPanel } from "@/components/population/breakdowns";
import { ComparisonPanel } from "@/components/population/comparison-panel";
import { GroupPanel } from "@/components/population/group-panel";
import { MeasurePanel } from "@/components/population/measure-panel";
import { SurprisePanel } from "@/components/population/surprise-panel";
import { TensionPanel } from "@/components/population/tension-panel";
import { GroupTrendPanel, TotalTrendPanels } from "@/components/population/trend-panels";
import { PanelGrid } from "@/components/ui/panel";
import { MEASURES } from "@/lib/population/measures";
import type { PopulationReport } from "@/lib/population/report";

const MAIN_GROUPINGS = ["mood", "pattern"] as const;

export function PopulationView({ report }: { report: PopulationReport }): ReactNode {
  const { trend, previousTrend, filters } = report;
  const shares = filters.shares ?? "players";
  const comparison = previousTrend && <ComparisonPanel {...{ trend, previousTrend }} />;
  const trends = (
    <>
      {MAIN_GROUPINGS.map((by) => (
        <GroupTrendPanel key={by} {...{ report, by, shares }} />
      ))}
      <TotalTrendPanels report={report} />
    </>
  );
  if (report.players === 0)
    return (
      <>
        {comparison}
        <PanelGrid>{trends}</PanelGrid>
      </>
    );
  return (
    <>
      {comparison}
      <PanelGrid>
        {MAIN_GROUPINGS.map((by) => (
          <GroupPanel key={by} {...{ report, by }} />
        ))}
        {MAIN_GROUPINGS.map((by) => (
          <ByChapterPanel key={by} {...{ report, by, shares }} />
        ))}
        {trends}
        <MoodByPatternPanel report={report} />
        <TensionPanel report={report} />
      </PanelGrid>
      <PanelGrid columns={3}>
        {MEASURES.map((measure) => (
          <MeasurePanel key={measure} {...{ report, measure }} />
        ))}
      </PanelGrid>
      <PanelGrid>
        <SurprisePanel report={report} />
        <GroupPanel report={report} by="timing" />
        <GroupPanel report={report} by="vice" />
        <GroupPanel report={report} by="emotion" />
      </PanelGrid>
    </>
  );
}
