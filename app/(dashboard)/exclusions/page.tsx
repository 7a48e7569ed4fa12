import type { Metadata } from "next";
import { z } from "zod";
import { guardPage } from "@/app/_guards/page";
import { addExclusionAction, withdrawExclusionAction } from "@/app/(dashboard)/exclusions/actions";
import { ExclusionForm } from "@/components/exclusions/exclusion-form";
import { ExclusionList } from "@/components/exclusions/exclusion-list";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { parseInput } from "@/lib/parse-input";
import { hasRole } from "@/lib/roles";
import { exclusionsReport } from "@/server/exclusions/report";

export const metadata: Metadata = { title: "Exclusions" };

const text = z.string("must be given once").optional();
const proposalSchema = z.object({ start: text, end: text, players: text });

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const proposed = parseInput(proposalSchema, await searchParams);
  const [report, canEdit] = [await exclusionsReport(context), hasRole(actor, "editor")];
  return (
    <>
      <PageHeader title="Exclusions" answer={report.answer} />
      {canEdit && <ExclusionForm action={addExclusionAction} proposed={proposed} />}
      <ExclusionList report={report} withdraw={canEdit ? withdrawExclusionAction : undefined} />
    </>
  );
});
