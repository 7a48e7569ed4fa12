import type { Metadata } from "next";
import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { enterCriterionAction, signGateAction } from "@/app/(dashboard)/gates/actions";
import { RecordList } from "@/components/decisions/record-list";
import { SignDialog } from "@/components/decisions/sign-dialog";
import { CriteriaPanel } from "@/components/gates/criteria-panel";
import { GateCharts } from "@/components/gates/gate-charts";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { seenGate } from "@/lib/decisions/signing";
import { parseFilters } from "@/lib/filters";
import { CONTROL_COHORT } from "@/lib/game";
import { parseGate } from "@/lib/gates/gates";
import { coverageText, notAppliedText } from "@/lib/gates/wording";
import { ordinal } from "@/lib/input-fields";
import { hasRole } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import { listRecords } from "@/server/decisions/records";
import { gateReport } from "@/server/gates/report";

const PAGE_SIZE = 5;

type Input = PageInput<{ gate: string }>;

export async function generateMetadata({ params }: Input): Promise<Metadata> {
  return { title: `Gate ${(await params).gate}` };
}

export default explainErrors(async ({ params, searchParams }: Input): Promise<ReactNode> => {
  const { context, actor } = await guardPage("viewer");
  const gate = parseGate((await params).gate, 404);
  const { page, ...filters } = parseFilters(await searchParams, { page: ordinal.default(1) });
  const paging = { page, pageSize: PAGE_SIZE };
  const [report, signed] = await Promise.all([
    gateReport(context, gate, filters),
    listRecords(context, gate, paging),
  ]);
  const { name, answer, verdict, coverage, status } = report;
  const treatments = coverage?.cohorts?.filter((cohort) => cohort !== CONTROL_COHORT) ?? [];
  const mayDecide = hasRole(actor, "editor");
  return (
    <>
      <PageHeader
        back={{ href: viewHref("/gates", filters), label: "Gates" }}
        title={`Gate ${gate}: ${name}`}
        verdict={verdict}
        answer={answer}
        detail={`${coverageText(report, status)} ${notAppliedText(report, filters)}`.trim()}
        actions={
          mayDecide &&
          !status.backfill && (
            <SignDialog
              gate={{ gate, seen: seenGate(report), answer, filters: report.filters }}
              sign={signGateAction}
            />
          )
        }
      />
      {gate === 1 && (
        <FilterBar show={["range", "dimensions"]} period={coverage ?? undefined} cohorts={status.cohorts} />
      )}
      {treatments.length > 1 && <FilterBar show={["cohort"]} cohorts={treatments} />}
      {gate > 1 && coverage && <ExclusionNotice spans={[coverage]} />}
      <CriteriaPanel
        report={report}
        mayRevise={hasRole(actor, "admin")}
        enter={mayDecide ? enterCriterionAction : undefined}
      />
      <GateCharts charts={report.charts} />
      <RecordList
        {...signed}
        {...paging}
        href={(to): string => viewHref(`/gates/${gate}`, filters, { page: to })}
      />
    </>
  );
});
