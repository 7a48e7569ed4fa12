import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { FunnelPanel, StaysPanels } from "@/components/journeys/chapter-panels";
import { FlowPanels } from "@/components/journeys/flow-panels";
import { RetentionPanels } from "@/components/journeys/retention-panels";
import { NoMessages } from "@/components/messages/no-messages";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { splitLabel } from "@/lib/journeys/answer";
import { FLOWS, JOURNEY_SPLITS, parseJourneyFilters } from "@/lib/journeys/report";
import { journeysReport } from "@/server/journeys/report";

export const metadata: Metadata = { title: "Journeys" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const report = await journeysReport(context, parseJourneyFilters(await searchParams));
  const { answer, caveats, period, status, phases, phase } = report;
  const splits = JOURNEY_SPLITS.filter((by) => by !== "arm" || phases.length > 0);
  return (
    <>
      <PageHeader title="Journeys" answer={answer} detail={caveats.join(" ")} />
      <FilterBar show={["range", "dimensions"]} period={period} cohorts={status.cohorts}>
        <ParamSelect
          name="by"
          label="Split by"
          unset="No split"
          options={splits.map((by) => ({ value: by, label: `By ${splitLabel(by).toLowerCase()}` }))}
        />
        {phase !== null && phases.length > 1 && (
          <ParamSelect
            name="phase"
            label="Rollout"
            unset={`Latest rollout (phase ${phases.at(-1)})`}
            options={phases.map((each) => ({ value: String(each), label: `Phase ${each}` }))}
          />
        )}
      </FilterBar>
      {status.newestAt === null ? (
        <NoMessages status={status} />
      ) : (
        <>
          <PanelGrid>
            <FunnelPanel report={report} />
            <StaysPanels report={report} />
          </PanelGrid>
          <PanelGrid>
            <RetentionPanels report={report} />
          </PanelGrid>
          <PanelGrid>
            {FLOWS.map((field) => (
              <FlowPanels key={field} {...{ report, field }} />
            ))}
          </PanelGrid>
        </>
      )}
    </>
  );
});
