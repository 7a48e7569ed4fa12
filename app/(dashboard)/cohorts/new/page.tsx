import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { planAction, takeStepAction } from "@/app/(dashboard)/cohorts/actions";
import { DefinitionForm } from "@/components/rollouts/definition-form";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { nextPhase } from "@/lib/rollouts/rollout";
import { listRollouts } from "@/server/rollouts/find";
import { criteriaOptions } from "@/server/rollouts/outcomes";

export const metadata: Metadata = { title: "New rollout" };

export default explainErrors(async () => {
  const { context } = await guardPage("editor");
  return (
    <>
      <PageHeader
        title="New rollout"
        back={{ href: "/cohorts", label: "Rollouts" }}
        detail="It begins as a draft. Nobody is enrolled until you start it."
      />
      <DefinitionForm
        phase={nextPhase(await listRollouts(context))}
        takeStep={takeStepAction}
        plan={planAction}
        criteriaOptions={await criteriaOptions(context)}
      />
    </>
  );
});
