import type { ReactNode } from "react";
import { BothWaysPanel } from "@/components/decisions/both-ways-panel";
import { RecordEvidencePanels } from "@/components/decisions/record-evidence";
import { GateCharts } from "@/components/gates/gate-charts";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { DisplayProvider } from "@/components/ui/display";
import { Facts } from "@/components/ui/facts";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { DecisionRecord } from "@/lib/decisions/record";
import { coverageText } from "@/lib/gates/wording";

/** What was signed. It has its own time zone and no markers, so later settings and notes leave it alone. */
export function RecordBody({ record, link }: { record: DecisionRecord; link: string }): ReactNode {
  const { report, reason, signedBy, signedAt, timeZone, simulated, limits, digest } = record;
  // Evidence pages show today's data, which is not what was signed.
  const criteria = report.criteria.map(({ href: _, ...criterion }) => criterion);
  return (
    <DisplayProvider display={{ timeZone, simulated, markers: [], segments: [] }}>
      <article aria-label="The record as signed" className="flex flex-col gap-4 print:gap-3">
        <Panel title="Reason">
          <p className="wrap-anywhere max-w-4xl whitespace-pre-line">{reason}</p>
          <p className="text-muted">
            {signedBy}, <Time at={signedAt} /> ({timeZone})
          </p>
        </Panel>
        <Panel title={report.answer} summary={coverageText(report, record)} flush>
          <GateCriteria report={{ ...report, criteria }} />
        </Panel>
        <BothWaysPanel record={record} />
        {record.evidence && <RecordEvidencePanels evidence={record.evidence} />}
        <GateCharts charts={report.charts} fixed />
        <PanelGrid>
          <Panel title="Limits in force">
            <Facts facts={limits} />
          </Panel>
          <Panel title="Verification" summary="The digest is the SHA-256 of the record’s JSON file.">
            <Facts
              facts={[
                ["Link", link],
                [
                  "Digest",
                  <code key="digest" className="text-xs">
                    {digest}
                  </code>,
                ],
              ]}
            />
          </Panel>
        </PanelGrid>
      </article>
    </DisplayProvider>
  );
}
