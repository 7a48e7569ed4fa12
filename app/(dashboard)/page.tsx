import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { DivergentPlayers } from "@/components/agreement/divergent-players";
import { TrendPanel } from "@/components/agreement/trend-panel";
import { FiringAlerts } from "@/components/alerts/firing-alerts";
import { FindingsPanel } from "@/components/findings/findings-panel";
import { NoMessages } from "@/components/messages/no-messages";
import { KeyTrends } from "@/components/overview/key-trends";
import { ShadowGate } from "@/components/overview/shadow-gate";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { firingAlerts } from "@/server/alerts/report";
import { overviewReport } from "@/server/overview/report";

export const metadata: Metadata = { title: "Overview" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const asked = parseFilters(await searchParams);
  const [report, alerts] = await Promise.all([overviewReport(context, asked), firingAlerts(context)]);
  const { answer, filters, period, status, gate, agreement, previous } = report;

  return (
    <>
      <PageHeader title="Overview" answer={answer} />
      <FiringAlerts alerts={alerts} />
      <FilterBar
        show={["range", "dimensions", "compare"]}
        period={period}
        previous={previous?.period}
        cohorts={status.cohorts}
      />
      {agreement.messages === 0 ? (
        <NoMessages status={status} />
      ) : (
        <>
          <KeyTrends report={report} />
          <PanelGrid>
            <ShadowGate gate={gate} filters={filters} />
            <FindingsPanel findings={report.findings} />
            <TrendPanel
              figure="mae"
              filters={filters}
              trend={agreement.trend}
              previous={previous?.agreement.trend}
              maeLimit={gate.criteria.find(({ id }) => id === "mae")?.limits[0]?.value}
            />
            <DivergentPlayers ranking={report.divergentPlayers} filters={filters} shown={5} />
          </PanelGrid>
        </>
      )}
    </>
  );
});
