import type { ReactNode } from "react";
import { RecordLine } from "@/components/decisions/record-line";
import type { EnterAction } from "@/components/gates/entry-dialog";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { DecisionRecord } from "@/lib/decisions/record";
import type { GateReport } from "@/lib/gates/report";
import { viewHref } from "@/lib/view";

type Props = { report: GateReport; latest?: DecisionRecord; enter?: EnterAction };

export function GateCard({ report, latest, enter }: Props): ReactNode {
  const { gate, name, answer, verdict, filters, coverage } = report;
  const criteria = <GateCriteria report={report} enter={enter} />;
  const isAhead = gate > 1 && !coverage && verdict === "undecided";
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
      {isAhead ? (
        <details>
          <summary className="cursor-pointer border-t px-4 py-2.5 text-muted hover:text-ink">
            What gate {gate} will ask for
          </summary>
          {criteria}
        </details>
      ) : (
        criteria
      )}
      {latest && <RecordLine record={latest} />}
    </Panel>
  );
}
