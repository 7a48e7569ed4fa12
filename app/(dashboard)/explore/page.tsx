import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { removeViewAction, saveViewAction } from "@/app/(dashboard)/explore/actions";
import { ExplanationPanel } from "@/components/explore/explanation-panel";
import { QuestionBar } from "@/components/explore/question-bar";
import { ResultPanels } from "@/components/explore/result-panels";
import { SavedViewsPanel, SaveView } from "@/components/explore/saved-views";
import { StartingQuestions } from "@/components/explore/starting-questions";
import { NoMessages } from "@/components/messages/no-messages";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { newRuleHref } from "@/lib/alerts/rule";
import { countsNothing } from "@/lib/explore/answer";
import { parseFilters } from "@/lib/filters";
import { hasRole } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import { exploreReport, listMeasures } from "@/server/explore/report";
import { readSavedViews } from "@/server/explore/saved-views";
import { readStatus } from "@/server/summaries/status";

export const metadata: Metadata = { title: "Explore" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const [query, mayEdit] = [await searchParams, hasRole(actor, "editor")];
  const [measures, report] = await Promise.all([
    listMeasures(context),
    query.measure ? exploreReport(context, query) : undefined,
  ]);
  if (!report) {
    const [views, status] = await Promise.all([readSavedViews(context), readStatus(context)]);
    return (
      <>
        <PageHeader
          title="Explore"
          answer="Choose a measure and what to split it by, or start from a question."
        />
        <QuestionBar measures={measures} />
        <FilterBar show={["range", "dimensions"]} cohorts={status.cohorts} />
        <PanelGrid>
          <StartingQuestions filters={parseFilters(query)} />
          <SavedViewsPanel views={views} remove={mayEdit ? removeViewAction : undefined} />
        </PanelGrid>
      </>
    );
  }
  const { answer, measure, filters, period, status, overall } = report;
  return (
    <>
      <PageHeader
        back={{ href: "/explore", label: "Questions and saved views" }}
        title="Explore"
        answer={answer}
        detail={measure.definition}
        actions={
          mayEdit && (
            <>
              {hasRole(actor, "admin") && (
                <ButtonLink href={newRuleHref({ ...filters, measure: measure.name })}>
                  Alert on this
                </ButtonLink>
              )}
              <SaveView query={viewHref("", filters).slice(1)} save={saveViewAction} />
            </>
          )
        }
      />
      <QuestionBar measures={measures} measure={measure.name} by={report.by} />
      <FilterBar
        show={["range", "dimensions", "compare", ...(measure.scored ? (["metric"] as const) : [])]}
        period={period}
        previous={report.previous?.period}
        cohorts={status.cohorts}
      />
      {countsNothing(overall, measure) ? (
        <NoMessages status={status} />
      ) : (
        <ResultPanels report={report}>
          <ExplanationPanel report={report} />
        </ResultPanels>
      )}
    </>
  );
});
