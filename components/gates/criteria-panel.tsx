import type { ReactNode } from "react";
import type { EnterAction } from "@/components/gates/entry-dialog";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import type { GateReport } from "@/lib/gates/report";

const DEFINITION =
  "The dot is the value, the bar its 95% interval, and the shaded side of the line passes. A criterion passes " +
  "when its whole interval is on that side, fails when all of it is on the other, and is otherwise undecided. " +
  "One failure fails the gate; it passes only when everything does.";

type Props = { report: GateReport; enter?: EnterAction; mayRevise: boolean };

export function CriteriaPanel({ report, enter, mayRevise }: Props): ReactNode {
  return (
    <Panel
      title="Criteria"
      definition={DEFINITION}
      flush
      actions={
        mayRevise && (
          <ButtonLink size="sm" variant="ghost" href="/settings#limits">
            Revise limits
          </ButtonLink>
        )
      }
    >
      <GateCriteria report={report} enter={enter} />
    </Panel>
  );
}
