import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { BiasPanels } from "@/components/agreement/bias-panels";
import { CoveragePanel } from "@/components/agreement/coverage-panel";
import { DivergentPlayers } from "@/components/agreement/divergent-players";
import { HeadlineFigures } from "@/components/agreement/headline-figures";
import { MetricsTable } from "@/components/agreement/metrics-table";
import { BlandAltmanPanel, DensityPanel, DifferencesPanel } from "@/components/agreement/score-plots";
import { ThresholdsPanel } from "@/components/agreement/thresholds-panel";
import { TrendPanel } from "@/components/agreement/trend-panel";
import { StreamedFindings } from "@/components/findings/streamed-findings";
import { NoMessages } from "@/components/messages/no-messages";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { agreementFigures } from "@/server/agreement/report";
import { recentFindings } from "@/server/findings/findings";

export const metadata: Metadata = { title: "Agreement" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const report = await agreementFigures(context, parseFilters(await searchParams));
  const { answer, filters, period, status, trend, previous } = report;
  const trends = { filters, trend, previous: previous?.trend };
  return (
    <>
      <PageHeader title="Agreement" answer={answer} />
      <FilterBar
        show={["range", "dimensions", "metric", "compare"]}
        period={period}
        previous={previous?.period}
        cohorts={status.cohorts}
      />
      {report.messages === 0 ? (
        <NoMessages status={status} />
      ) : (
        <>
          <HeadlineFigures report={report} />
          <PanelGrid>
            <StreamedFindings
              findings={report.findings}
              filters={filters}
              search={() => recentFindings(context, filters)}
              wide
            />
            <TrendPanel figure="mae" {...trends} maeLimit={report.maeLimit} />
            <TrendPanel figure="bias" {...trends} />
            <BiasPanels report={report} />
            <DensityPanel report={report} />
            <BlandAltmanPanel report={report} />
            <DifferencesPanel report={report} />
            <ThresholdsPanel report={report} />
            <DivergentPlayers ranking={report.divergentPlayers} filters={filters} shown={6} />
            <CoveragePanel coverage={report.coverage} filters={filters} />
            <MetricsTable report={report} />
          </PanelGrid>
        </>
      )}
    </>
  );
});
