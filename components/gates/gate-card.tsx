import type { ReactNode } from "react";
import { RecordLine } from "@/components/decisions/record-line";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { DecisionRecord } from "@/lib/decisions/record";
import type { GateReport } from "@/lib/gates/report";
import { viewHref } from "@/lib/view";

/** A gate whose rollout has not begun has nothing to show yet, and stays one line. */
export function GateCard({ report, latest }: { report: GateReport; latest?: DecisionRecord }): ReactNode {
  const { gate, name, answer, verdict, filters, coverage } = report;
  return (
    <Panel
      id={`gate-${gate}`}
      title={`Gate ${gate}: ${name}`}
      summary={answer}
      flush
      actions={
        <>
          <VerdictBadge verdict={verdict} />
          <ButtonLink size="sm" href={viewHref(`/gates/${gate}`, filters)}>
            Review gate {gate}
          </ButtonLink>
        </>
      }
    >
      {(coverage || verdict === "fail") && <GateCriteria report={report} />}
      {latest && <RecordLine record={latest} />}
    </Panel>
  );
}
