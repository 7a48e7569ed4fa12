import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { removeScenarioAction, saveScenarioAction } from "@/app/(dashboard)/tuning/actions";
import { NoMessages } from "@/components/messages/no-messages";
import { CasesPanel, ChangedPanel } from "@/components/tuning/boss-panels";
import { GapPanels, MarginPanel } from "@/components/tuning/chart-panels";
import { ComparisonPanel } from "@/components/tuning/comparison-table";
import { FitPanel } from "@/components/tuning/fit-panel";
import { HandOverPanel } from "@/components/tuning/hand-over-panel";
import { SaveScenario } from "@/components/tuning/saved-controls";
import { SavedPanel } from "@/components/tuning/saved-panel";
import { ScenarioEditor } from "@/components/tuning/scenario-editor";
import { attempt, explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseFilters } from "@/lib/filters";
import { hasRole } from "@/lib/roles";
import { FIT_FIELDS } from "@/lib/tuning/report";
import { AGAINST_FIELD } from "@/lib/tuning/saved";
import { fitReport } from "@/server/tuning/fit";
import { scenarioReport } from "@/server/tuning/report";
import { askedScenario, compareSaved, savedScenarios } from "@/server/tuning/saved-scenarios";

export const metadata: Metadata = { title: "Tuning" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const [{ context, actor }, query] = [await guardPage("viewer"), await searchParams];
  const {
    aim,
    maxMissed,
    against = [],
    ...filters
  } = parseFilters(query, { ...FIT_FIELDS, against: AGAINST_FIELD });
  const [scenario, saved] = await Promise.all([askedScenario(context, query), savedScenarios(context)]);
  const report = await scenarioReport(context, filters, scenario);
  const fit = aim && (await attempt(fitReport(context, filters, { aim, maxMissed })));
  const compared = await compareSaved(
    context,
    filters,
    saved.filter(({ id }) => against.includes(id)),
  );
  const { answer, period, status, summary, marginCost } = report;
  const canEdit = hasRole(actor, "editor");

  return (
    <>
      <PageHeader
        title="Tuning"
        answer={answer}
        detail={marginCost?.costly && marginCost.sentence}
        actions={
          canEdit &&
          summary.length > 0 && <SaveScenario action={saveScenarioAction} {...{ scenario, filters }} />
        }
      />
      <FilterBar show={["range", "dimensions"]} period={period} cohorts={status.cohorts} />
      {report.pairs + report.excluded === 0 && <NoMessages status={status} />}
      <PanelGrid>
        {report.pairs > 0 && (
          <>
            <ScenarioEditor key={JSON.stringify(scenario)} {...{ scenario, filters }} />
            <ComparisonPanel report={report} />
            <FitPanel report={report} fit={fit?.value} error={fit?.error} />
            <MarginPanel report={report} />
            <CasesPanel report={report} />
            <GapPanels report={report} />
            <ChangedPanel report={report} />
            {summary.length > 0 && <HandOverPanel report={report} />}
          </>
        )}
        <SavedPanel {...{ report, saved, compared }} remove={canEdit ? removeScenarioAction : undefined} />
      </PanelGrid>
    </>
  );
});
