import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { reviseLimitsAction } from "@/app/(dashboard)/settings/_decisions/actions";
import { LimitsDialog } from "@/components/gates/limits-dialog";
import { LimitRevisions, LimitsList } from "@/components/gates/limits-list";
import { Panel } from "@/components/ui/panel";
import { hasRole } from "@/lib/roles";
import { limitHistory } from "@/server/gates/revise-limits";

export async function LimitsSection(): Promise<ReactNode> {
  const { context, actor } = await guardPage("viewer");
  const { limits, revision, revisions } = await limitHistory(context);
  return (
    <Panel
      id="limits"
      title="Limits"
      summary="What the gates and alerts are judged against. Admins can revise them, and each revision is kept."
      wide
      actions={
        hasRole(actor, "admin") && <LimitsDialog inForce={{ limits, revision }} revise={reviseLimitsAction} />
      }
    >
      <LimitsList limits={limits} />
      <LimitRevisions revisions={revisions} />
    </Panel>
  );
}
