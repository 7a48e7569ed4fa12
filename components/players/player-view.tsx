import type { ReactNode } from "react";
import { BossesPanel } from "@/components/players/bosses-panel";
import { LookalikesPanel } from "@/components/players/lookalikes-panel";
import { messageHref } from "@/components/players/message-href";
import { MessageLog } from "@/components/players/message-log";
import { MessagePanel } from "@/components/players/message-panel";
import { PathsPanel } from "@/components/players/paths-panel";
import { CohortsPanel, DocumentPanel, MetadataPanel } from "@/components/players/record-panels";
import { StatePictures } from "@/components/state/state-pictures";
import { PanelGrid } from "@/components/ui/panel";
import { METRICS, STATE_METRICS } from "@/lib/game";
import type { PlayerReport } from "@/lib/players/report";
import { recordOf } from "@/lib/records";

export function PlayerView({ report }: { report: PlayerReport }): ReactNode {
  const { state, metric } = report;
  return (
    <>
      {report.messages > 0 && (
        <>
          <PanelGrid>
            <PathsPanel {...{ report, metric }} />
            <MessagePanel report={report} />
            <BossesPanel report={report} />
            {METRICS.filter((other) => other !== metric).map((other) => (
              <PathsPanel key={other} report={report} metric={other} />
            ))}
          </PanelGrid>
          <MessageLog
            player={report.id}
            first={report.log}
            metric={metric}
            chosen={report.chosen?.id}
            messageHref={messageHref(report)}
          />
        </>
      )}
      {state && (
        <>
          <StatePictures
            state={state.reading}
            deterministic={recordOf(STATE_METRICS, (each) => report.metrics[each].latestDeterministic)}
          >
            <MetadataPanel state={state} />
          </StatePictures>
          <LookalikesPanel report={report} />
        </>
      )}
      <PanelGrid>
        {state && <DocumentPanel state={state} />}
        <CohortsPanel changes={report.cohortChanges} />
      </PanelGrid>
    </>
  );
}
