import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { enterCriterionAction } from "@/app/(dashboard)/gates/actions";
import { GateCard } from "@/components/gates/gate-card";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { parseFilters } from "@/lib/filters";
import { progressAnswer } from "@/lib/gates/answer";
import { GATES } from "@/lib/gates/gates";
import { hasRole } from "@/lib/roles";
import { listRecords } from "@/server/decisions/records";
import { gateReport } from "@/server/gates/report";
import { scopeOf } from "@/server/summaries/scope";
import { readStatus } from "@/server/summaries/status";

export const metadata = { title: "Gates" };

export default explainErrors(async ({ searchParams }: PageInput): Promise<ReactNode> => {
  const { context, actor } = await guardPage("viewer");
  const filters = parseFilters(await searchParams);
  const [{ period, status }, gates] = await Promise.all([
    readStatus(context).then((status) => scopeOf({ context, status }, filters).scope),
    Promise.all(
      GATES.map(async (gate) => {
        const [report, { records }] = await Promise.all([
          gateReport(context, gate, filters),
          listRecords(context, gate, { page: 1, pageSize: 1 }),
        ]);
        return { report, latest: records[0] };
      }),
    ),
  ]);
  return (
    <>
      <PageHeader
        title="Gates"
        answer={progressAnswer(gates.map(({ report }) => report))}
        detail="The filters apply to gate 1. Each later gate judges the whole rollout of its phase, or the one arm that you choose as the cohort."
      />
      <FilterBar show={["range", "dimensions"]} period={period} cohorts={status.cohorts} />
      {gates.map(({ report, latest }) => (
        <GateCard
          key={report.gate}
          report={report}
          latest={latest}
          enter={hasRole(actor, "editor") ? enterCriterionAction : undefined}
        />
      ))}
    </>
  );
});
