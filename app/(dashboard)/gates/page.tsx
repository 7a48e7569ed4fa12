import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { GateCard } from "@/components/gates/gate-card";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { parseFilters } from "@/lib/filters";
import { GATES } from "@/lib/gates/gates";
import { progressAnswer } from "@/lib/gates/progress";
import { listRecords } from "@/server/decisions/records";
import { gateReport } from "@/server/gates/report";
import { resolveScope } from "@/server/summaries/scope";

export const metadata = { title: "Gates" };

export default explainErrors(async ({ searchParams }: PageInput): Promise<ReactNode> => {
  const { context } = await guardPage("viewer");
  const filters = parseFilters(await searchParams);
  const [{ period, status }, gates] = await Promise.all([
    resolveScope(context, filters),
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
        detail="The filters apply to gate 1. Each later gate judges the whole rollout of its phase."
      />
      <FilterBar show={["range", "chapter", "cohort"]} period={period} cohorts={status.cohorts} />
      {gates.map(({ report, latest }) => (
        <GateCard key={report.gate} report={report} latest={latest} />
      ))}
    </>
  );
});
