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
import { Tabs } from "@/components/ui/tabs";
import { METRICS, STATE_METRICS } from "@/lib/game";
import { playerHref } from "@/lib/players/href";
import type { PlayerReport } from "@/lib/players/report";
import { recordOf } from "@/lib/records";

export const PLAYER_TABS = ["scores", "state", "records"] as const;
type PlayerTab = (typeof PLAYER_TABS)[number];

const LABELS: Record<PlayerTab, string> = {
  scores: "Scores and messages",
  state: "State",
  records: "Cohorts and raw state",
};

export function PlayerView({ report, asked }: { report: PlayerReport; asked?: PlayerTab }): ReactNode {
  const { id, state, metric, exclusions } = report;
  const tabs = PLAYER_TABS.filter((name) => ({ scores: report.messages > 0, state, records: true })[name]);
  const tab = tabs.find((name) => name === asked) ?? tabs[0];
  return (
    <>
      <Tabs
        label="Parts of the player"
        tabs={tabs.map((name) => ({
          label: LABELS[name],
          href: playerHref(id, { metric, exclusions, tab: name }),
          current: name === tab,
        }))}
      />
      {tab === "scores" && (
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
      {tab === "state" && state && (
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
      {tab === "records" && (
        <PanelGrid>
          {state && <DocumentPanel state={state} />}
          <CohortsPanel changes={report.cohortChanges} />
        </PanelGrid>
      )}
    </>
  );
}
