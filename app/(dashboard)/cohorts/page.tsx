import { Plus } from "lucide-react";
import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { RolloutCard } from "@/components/rollouts/rollout-card";
import { ButtonLink } from "@/components/ui/button";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors } from "@/components/ui/explain-errors";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/roles";
import { rolloutsReport } from "@/server/rollouts/report";

export const metadata: Metadata = { title: "Rollouts" };

export default explainErrors(async () => {
  const { context, actor } = await guardPage("viewer");
  const { answer, rollouts, present, writeProblem } = await rolloutsReport(context);
  const create = hasRole(actor, "editor") && (
    <ButtonLink href="/cohorts/new" variant="primary">
      <Plus size={14} /> New rollout
    </ButtonLink>
  );
  return (
    <>
      <PageHeader
        title="Rollouts"
        answer={answer}
        detail={
          rollouts.length === 0 &&
          "Create a rollout here. Cohorts that the game assigns itself appear with no set-up."
        }
        actions={create}
      />
      <ExclusionNotice fixed />
      {writeProblem && <Notice tone="warn">{writeProblem}</Notice>}
      {rollouts.map((entry) => (
        <RolloutCard
          key={entry.rollout.phase}
          entry={entry}
          present={present.filter(({ phase }) => phase === entry.rollout.phase)}
        />
      ))}
    </>
  );
});
