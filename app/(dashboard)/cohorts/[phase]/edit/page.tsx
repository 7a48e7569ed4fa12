import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import { guardPage } from "@/app/_guards/page";
import { planAction, takeStepAction } from "@/app/(dashboard)/cohorts/actions";
import { DefinitionForm } from "@/components/rollouts/definition-form";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { listRollouts } from "@/server/rollouts/find";
import { criteriaOptions } from "@/server/rollouts/outcomes";

export const metadata: Metadata = { title: "Edit a draft" };

export default explainErrors(async ({ params }: PageInput<{ phase: string }>) => {
  const { context } = await guardPage("editor");
  const { phase } = await params;
  const draft =
    (await listRollouts(context)).find((rollout) => String(rollout.phase) === phase) ?? notFound();
  if (draft.status !== "draft") redirect(rolloutHref(draft.phase));
  return (
    <>
      <PageHeader title="Edit the draft" back={{ href: rolloutHref(draft.phase), label: `Phase ${phase}` }} />
      <DefinitionForm
        phase={draft.phase}
        draft={draft}
        takeStep={takeStepAction}
        plan={planAction}
        criteriaOptions={await criteriaOptions(context)}
      />
    </>
  );
});
