import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { FindingsPanel } from "@/components/findings/findings-panel";
import { HeadlineFigures } from "@/components/latency/headline-figures";
import { HistogramPanel } from "@/components/latency/histogram-panel";
import { budgetGuides } from "@/components/latency/percentiles";
import { ChaptersPanel, SlowestPanel } from "@/components/latency/tables";
import { LatencyTrendPanel } from "@/components/latency/trend-panel";
import { NoMessages } from "@/components/messages/no-messages";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { latencyReport } from "@/server/latency/report";

export const metadata: Metadata = { title: "Latency" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const report = await latencyReport(context, parseFilters(await searchParams));
  const { answer, filters, period, status, findings, count, excluded } = report;
  return (
    <>
      <PageHeader title="Latency" answer={answer} />
      <FilterBar
        show={["range", "dimensions", "compare"]}
        period={period}
        previous={report.previous?.period}
        cohorts={status.cohorts}
      />
      {count + excluded === 0 ? <NoMessages status={status} /> : <HeadlineFigures report={report} />}
      {count > 0 && (
        <PanelGrid>
          <LatencyTrendPanel
            filters={filters}
            now={report}
            before={report.previous}
            limits={budgetGuides(report.budgets)}
          />
          {findings.length > 0 && <FindingsPanel title="When it changed" findings={findings} wide />}
          <HistogramPanel report={report} />
          <ChaptersPanel report={report} />
          <SlowestPanel report={report} />
        </PanelGrid>
      )}
    </>
  );
});
