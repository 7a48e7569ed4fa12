import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { RecordEvidence } from "@/lib/decisions/record";
import { plural } from "@/lib/format";
import { formatPeriod } from "@/lib/time/format";

export function RecordEvidencePanels({ evidence }: { evidence: RecordEvidence }): ReactNode {
  const { period, findings, rollout } = evidence;
  return (
    <>
      {rollout && (
        <Panel
          title={`Results of phase ${rollout.phase} when signed`}
          summary={`${rollout.advice.sentence} The results cover ${plural(rollout.players, "player")}.`}
          flush
        >
          <Table
            label="Outcomes when signed"
            rows={rollout.outcomes}
            columns={[
              { header: "Outcome", value: ({ label }) => label },
              { header: "Against control", align: "right", value: ({ change }) => change },
              { header: "Interval", align: "right", value: ({ interval }) => interval },
              {
                header: "Verdict",
                value: ({ verdict }) => verdict,
                cell: ({ verdict }) => verdict && <VerdictBadge verdict={verdict} />,
              },
            ]}
          />
        </Panel>
      )}
      <Panel title="Findings when signed" summary={`From the log of ${formatPeriod(period)}.`}>
        {findings.length === 0 && <p className="text-muted">Nothing stood out.</p>}
        {findings.map(({ headline, detail }) => (
          <p key={headline + detail} className="wrap-anywhere normal-nums">
            <span className="font-medium">{headline}.</span> <span className="text-muted">{detail}</span>
          </p>
        ))}
      </Panel>
    </>
  );
}
