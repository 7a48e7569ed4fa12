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

export const POPULATION_TABS = {
  moods: "Moods and engagement",
  scores: "Scores and stress",
  habits: "Habits and surprises",
  trends: "Over time",
};

export type PopulationTab = keyof typeof POPULATION_TABS;

export function PopulationView({ report, tab }: { report: PopulationReport; tab: PopulationTab }): ReactNode {
  const { trend, previousTrend, filters } = report;
  const shares = filters.shares ?? "players";
  if (tab === "trends")
    return (
      <>
        {previousTrend && <ComparisonPanel {...{ trend, previousTrend }} />}
        <PanelGrid>
          {MAIN_GROUPINGS.map((by) => (
            <GroupTrendPanel key={by} {...{ report, by, shares }} />
          ))}
          <TotalTrendPanels report={report} />
        </PanelGrid>
      </>
    );
  if (report.players === 0) return null;
  if (tab === "scores")
    return (
      <PanelGrid columns={3}>
        {MEASURES.map((measure) => (
          <MeasurePanel key={measure} {...{ report, measure }} />
        ))}
      </PanelGrid>
    );
  if (tab === "habits")
    return (
      <PanelGrid>
        <SurprisePanel report={report} />
        <GroupPanel report={report} by="timing" />
        <GroupPanel report={report} by="vice" />
        <GroupPanel report={report} by="emotion" />
      </PanelGrid>
    );
  return (
    <PanelGrid>
      {MAIN_GROUPINGS.map((by) => (
        <GroupPanel key={by} {...{ report, by }} />
      ))}
      {MAIN_GROUPINGS.map((by) => (
        <ByChapterPanel key={by} {...{ report, by, shares }} />
      ))}
      <MoodByPatternPanel report={report} />
      <TensionPanel report={report} />
    </PanelGrid>
  );
}
