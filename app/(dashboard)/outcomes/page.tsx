import type { Metadata } from "next";
import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { addOutcomeAction, removeOutcomeAction } from "@/app/(dashboard)/outcomes/actions";
import { AddOutcome, RemoveOutcomeButton } from "@/components/rollouts/outcome-dialogs";
import { SelfCheckPanel } from "@/components/rollouts/self-check-panel";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { parseFilters, refuseOtherDimensions } from "@/lib/filters";
import { hasRole } from "@/lib/roles";
import { BUILT_IN, BUILT_IN_OUTCOMES, type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import { criteriaOptions } from "@/server/rollouts/outcomes";
import { selfCheck } from "@/server/rollouts/self-check";

export const metadata: Metadata = { title: "Outcomes" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const query = await searchParams;
  refuseOtherDimensions(parseFilters(query), [], "Outcomes");
  const { outcomes } = await criteriaOptions(context);
  const canEdit = hasRole(actor, "editor");
  const own = outcomes.length - BUILT_IN_OUTCOMES.length;
  const columns: Column<OutcomeDefinition>[] = [
    {
      header: "Outcome",
      value: ({ label }) => label,
      cell: ({ label, name }) => (
        <div className="wrap-anywhere min-w-36">
          <span className="font-medium">{label}</span>
          <small className="font-mono">{name}</small>
        </div>
      ),
    },
    { header: "Definition", width: 90, value: (outcome) => traitsOf(outcome).description },
    { header: "Better when", value: ({ better }) => better },
    {
      header: "Source",
      cell: (outcome): ReactNode => {
        if (Object.hasOwn(BUILT_IN, outcome.name)) return "Built in";
        return canEdit ? <RemoveOutcomeButton outcome={outcome} action={removeOutcomeAction} /> : "Your own";
      },
    },
  ];
  return (
    <>
      <PageHeader
        title="Outcomes"
        answer={`Every rollout measures ${outcomes.length} outcomes, ${own || "none"} of them your own.`}
        detail="Any of them can be a rollout's goal or one of its guardrails. The others are only watched."
        actions={canEdit && <AddOutcome action={addOutcomeAction} />}
      />
      <Panel flush title="Definitions">
        <Table label="Outcomes" columns={columns} rows={outcomes} rowKey={({ name }) => name} />
      </Panel>
      <SelfCheckPanel check={query.check ? await selfCheck(context) : null} />
    </>
  );
});
