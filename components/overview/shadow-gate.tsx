import type { ReactNode } from "react";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { GateReport } from "@/lib/gates/report";
import { type Filters, viewHref } from "@/lib/view";

export function ShadowGate({ gate, filters }: { gate: GateReport; filters: Filters }): ReactNode {
  return (
    <Panel
      title="Is the Bayesian scorer ready for players?"
      summary={gate.answer}
      definition="Gate 1. A measured criterion passes when its whole 95% interval is on the right side of the limit, fails when it is wholly on the wrong side, and is otherwise undecided."
      actions={
        <>
          <VerdictBadge verdict={gate.verdict} />
          <Link href={viewHref("/gates/1", filters)} className="link">
            Gate 1
          </Link>
        </>
      }
      flush
    >
      <GateCriteria report={gate} />
    </Panel>
  );
}
