import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { DivergentPlayers } from "@/components/agreement/divergent-players";
import { TrendPanel } from "@/components/agreement/trend-panel";
import { StreamedFindings } from "@/components/findings/streamed-findings";
import { NoMessages } from "@/components/messages/no-messages";
import { KeyTrends } from "@/components/overview/key-trends";
import { ProjectSummary } from "@/components/overview/project-summary";
import { ShadowGate } from "@/components/overview/shadow-gate";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { recentFindings } from "@/server/findings/findings";
import { overviewFigures } from "@/server/overview/report";
import { projectStatus } from "@/server/status/report";

export const metadata: Metadata = { title: "Overview" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const asked = parseFilters(await searchParams);
  const [report, project] = await Promise.all([overviewFigures(context, asked), projectStatus(context)]);
  const { answer, filters, period, status, gate, agreement, previous } = report;

  return (
    <>
      <PageHeader
        title="Overview"
        answer={project.answer}
        detail={
          <>
            The game scores each player’s relationship from 0 to 100, and a boss encounter opens when that
            score reaches the chapter’s threshold. The deterministic scorer does this today. The new Bayesian
            scorer runs beside it, and takes over in four phases, each ending at a gate.{" "}
            <Link href="/glossary" className="link">
              Glossary
            </Link>
          </>
        }
      />
      <ProjectSummary project={project} />
      <div className="pt-3">
        <h2 className="font-semibold text-lg tracking-tight">How the scorers compare</h2>
        <p data-testid="comparison" className="text-muted normal-nums">
          {answer} The filters apply from here down.
        </p>
      </div>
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
            <StreamedFindings
              findings={report.findings}
              filters={filters}
              search={() => recentFindings(context, filters)}
            />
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
