import type { ReactNode } from "react";
import { LimitsDialog, type ReviseAction } from "@/components/gates/limits-dialog";
import { LimitRevisions, LimitsList } from "@/components/gates/limits-list";
import { Panel } from "@/components/ui/panel";
import type { LimitHistory } from "@/lib/gates/limit-history";

export function LimitsPanel({ history, revise }: { history: LimitHistory; revise: ReviseAction }): ReactNode {
  const { revisions, ...inForce } = history;
  return (
    <Panel
      id="limits"
      title="Limits"
      summary="What the gates and alerts are judged against. Each revision is kept."
      actions={<LimitsDialog inForce={inForce} revise={revise} />}
    >
      <LimitsList limits={inForce.limits} />
      <LimitRevisions revisions={revisions} />
    </Panel>
  );
}
